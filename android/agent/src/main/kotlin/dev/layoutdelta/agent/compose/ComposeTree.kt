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

    init {
        if (!compositions.hasLines) {
            reading.limits.add("Compose ${reading.compose} recorded no source information, so nodes have no lines")
        }
    }

    /** [parent] is the node that shows [root], whose top left corner is at [x], [y] on the screen. */
    fun add(root: RootForTest, parent: Int, x: Int, y: Int) {
        val top = root.semanticsOwner.unmergedRootSemanticsNode
        collect(top)
        addChildren(top.layoutInfo, parent) { boxOf(it, top.layoutInfo.coordinates).moved(x, y) }
    }

    private fun collect(node: SemanticsNode) {
        semantics[node.id] = node.config
        node.children.forEach(::collect)
    }

    private fun addChildren(layout: LayoutInfo, parent: Int, place: (LayoutCoordinates) -> Box) {
        val family = compositions.childrenOf(layout)
        var nodes = family.map { it.layout to nodeOf(it, parent, place) }
        // Subcompositions come in no order of their own.
        if (family.any { it.table !== family[0].table }) {
            nodes = nodes.sortedWith(compareBy({ it.second.box.y }, { it.second.box.x }))
        }
        for ((child, node) in nodes) addChildren(child, reading.add(node), place)
    }

    private fun nodeOf(emitted: Emitted, parent: Int, place: (LayoutCoordinates) -> Box): Node {
        val layout = emitted.layout
        val (outer, face) = boxesOf(layout, place)
        val node = Node("c${layout.semanticsId}", parent, "", outer) { ComposeEdit(layout) }
        node.face = face.takeIf { it != outer }
        node.calls = emitted.calls
        node.own = emitted.own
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
