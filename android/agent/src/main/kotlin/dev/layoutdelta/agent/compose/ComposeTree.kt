package dev.layoutdelta.agent.compose

import androidx.compose.runtime.tooling.CompositionData
import androidx.compose.ui.layout.LayoutCoordinates
import androidx.compose.ui.layout.LayoutInfo
import androidx.compose.ui.node.RootForTest
import androidx.compose.ui.semantics.AccessibilityAction
import androidx.compose.ui.semantics.SemanticsConfiguration
import androidx.compose.ui.semantics.SemanticsNode
import dev.layoutdelta.agent.Box
import dev.layoutdelta.agent.Node
import dev.layoutdelta.agent.Reading
import dev.layoutdelta.agent.SECRET
import kotlin.math.roundToInt

/** Adds the nodes of [tables] to [reading], one root at a time. */
internal class ComposeTree(tables: Collection<CompositionData>, private val reading: Reading) {
    private val compositions = Compositions(tables)
    private val semantics = HashMap<Int, SemanticsConfiguration>()

    /** [parent] is the node that shows [root], whose top left corner is at [x], [y] on the screen. */
    fun add(root: RootForTest, parent: Int, x: Int, y: Int) {
        val top = root.semanticsOwner.unmergedRootSemanticsNode
        collect(top)
        val place = { at: LayoutCoordinates -> boxOf(at, top.layoutInfo.coordinates).moved(x, y) }
        val before = reading.nodes.size
        addChildren(top.layoutInfo, parent, place)
        if (reading.nodes.size == before) addSpoken(top, parent, place)
        if (reading.nodes.size > before && !compositions.hasLines) {
            reading.limits.add(
                "Compose ${reading.compose} recorded no source lines; before 1.6, run " +
                    "`adb shell settings put global debug_view_attributes 1` and start the app again",
            )
        }
    }

    /** Where no composition was recorded, the nodes that have semantics are all that can be found. */
    private fun addSpoken(node: SemanticsNode, parent: Int, place: (LayoutCoordinates) -> Box) {
        // A role or a description comes as a further child, with a layout node that is not on the screen.
        for (child in node.children.filter { it.layoutInfo.isAttached && it.layoutInfo.isPlaced }) {
            addSpoken(child, reading.add(nodeOf(child.layoutInfo, parent, place)), place)
        }
    }

    private fun collect(node: SemanticsNode) {
        semantics[node.id] = node.config
        node.children.forEach(::collect)
    }

    private fun addChildren(layout: LayoutInfo, parent: Int, place: (LayoutCoordinates) -> Box) {
        val family = compositions.childrenOf(layout)
        var nodes = family.map { it to nodeOf(it.layout, parent, place) }
        // Subcompositions come in no order of their own.
        if (family.any { it.table !== family[0].table }) {
            nodes = nodes.sortedWith(compareBy({ it.second.box.y }, { it.second.box.x }))
        }
        for ((emitted, node) in nodes) {
            node.calls = emitted.calls
            node.own = emitted.own
            addChildren(emitted.layout, reading.add(node), place)
        }
    }

    private fun nodeOf(layout: LayoutInfo, parent: Int, place: (LayoutCoordinates) -> Box): Node {
        val (outer, face) = boxesOf(layout, place)
        val node = Node("c${layout.semanticsId}", parent, "", outer) { ComposeEdit(layout) }
        node.face = face.takeIf { it != outer }
        semantics[layout.semanticsId]?.let { describe(node, it) }
        return node
    }
}

private fun boxOf(coordinates: LayoutCoordinates, root: LayoutCoordinates): Box {
    val bounds = root.localBoundingBoxOf(coordinates, clipBounds = false)
    return Box(bounds.left.roundToInt(), bounds.top.roundToInt(), bounds.width.roundToInt(), bounds.height.roundToInt())
}

/** Properties go by their names, which outlast the classes that declare them. */
private fun describe(node: Node, config: SemanticsConfiguration) {
    for ((key, value) in config) {
        when (key.name) {
            "Text" -> node.text = node.text ?: (value as? List<*>)?.joinToString(" ")
            "EditableText" -> node.text = value.toString()
            "ContentDescription" -> node.label = (value as? List<*>)?.joinToString(" ")
            "TestTag" -> node.tag = value.toString()
            "Role" -> node.role = value.toString().lowercase()
            "Heading" -> node.role = "heading"
            "Password" -> node.states += SECRET
            "Disabled" -> node.states += "disabled"
            "Focused" -> if (value == true) node.states += "focused"
            "Selected" -> if (value == true) node.states += "selected"
            "ToggleableState" -> node.states += if (value.toString() == "On") "checked" else "unchecked"
            "OnClick" -> if (value is AccessibilityAction<*>) node.states += "clickable"
            "SetText" -> node.states += "editable"
            "ScrollBy" -> node.states += "scrollable"
            "IsDialog" -> node.role = "dialog"
        }
    }
}
