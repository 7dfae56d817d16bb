package dev.layoutdelta.agent.compose

import androidx.compose.ui.Modifier
import androidx.compose.ui.layout.LayoutInfo
import androidx.compose.ui.layout.LayoutModifier
import androidx.compose.ui.layout.Measurable
import androidx.compose.ui.layout.MeasureResult
import androidx.compose.ui.layout.MeasureScope
import androidx.compose.ui.layout.Remeasurement
import androidx.compose.ui.unit.Constraints
import dev.layoutdelta.agent.Change
import dev.layoutdelta.agent.Editable
import java.lang.reflect.Method

/** Shows a change by putting a modifier in front of the node's own, so that its background moves too. */
internal class ComposeEdit(private val layout: LayoutInfo) : Editable {
    /** A lazy list gives a node a new id when it uses it for another row. */
    private val id = layout.semanticsId
    private val getter = accessor("getModifier", 0)
    private val setter = accessor("setModifier", 1)
    private var apps: Modifier = Modifier
    private var ours: Modifier? = null
    private var shown: ChangeModifier? = null

    override val alive: Boolean get() = layout.isAttached && layout.semanticsId == id

    override fun show(change: Change?) {
        val current = getter.invoke(layout) as Modifier
        if (current === ours && change == shown?.change) return
        if (current !== ours) {
            apps = current
            // The size to start from is the one that the app's latest modifier gives.
            if (change != null) layOut()
        }
        shown = change?.let { ChangeModifier(it, layout.width, layout.height) }
        ours = shown?.then(apps)
        if (current === (ours ?: apps)) return
        setter.invoke(layout, ours ?: apps)
        layOut()
    }

    private fun layOut() {
        if (layout.isAttached && layout.isPlaced) (layout as Remeasurement).forceRemeasure()
    }

    /** The layout node is internal to Compose, which may add its module's name to a method's. */
    private fun accessor(name: String, parameters: Int): Method =
        layout.javaClass.methods.find { it.name.substringBefore('$') == name && it.parameterTypes.size == parameters }
            ?: error("layout nodes have no $name, so they cannot be edited live")
}

/** The node keeps its room of [width] by [height], so nothing around it moves. */
internal class ChangeModifier(val change: Change, private val width: Int, private val height: Int) : LayoutModifier {
    override fun MeasureScope.measure(measurable: Measurable, constraints: Constraints): MeasureResult {
        // Checked here, since a failure inside the app's layout would be the app's.
        val sized = Constraints.fixed(
            (width + change.dw).coerceIn(0, MAX_SIDE),
            (height + change.dh).coerceIn(0, MAX_SIDE),
        )
        val content = measurable.measure(if (change.resizes) sized else constraints)
        return layout(if (change.resizes) width else content.width, if (change.resizes) height else content.height) {
            content.placeWithLayer(change.dx, change.dy) { alpha = if (change.hidden) 0f else 1f }
        }
    }
}

/** The most that Compose can hold for both sides at once. */
private const val MAX_SIDE = 32_000
