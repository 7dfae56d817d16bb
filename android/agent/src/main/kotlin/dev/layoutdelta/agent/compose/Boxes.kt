package dev.layoutdelta.agent.compose

import androidx.compose.ui.layout.LayoutCoordinates
import androidx.compose.ui.layout.LayoutInfo
import dev.layoutdelta.agent.Box

/** What a modifier at the front of a chain does to the box. Any that is not known may draw. */
private enum class Effect { SHIFTS, SPACES, DRAWS }

private val SHIFTING = Regex("Offset|GraphicsLayer")
private val SPACING =
    Regex(
        "Padding|Size|Fill|WrapContent|Constraints|AspectRatio|Intrinsic|Weight|Align|ChildData|LayoutId|ZIndex|TestTag|Semantics",
    )
private val effects = HashMap<Class<*>, Effect>()

private fun effectOf(type: Class<*>): Effect = effects.getOrPut(type) {
    when {
        SHIFTING.containsMatchIn(type.simpleName) -> Effect.SHIFTS
        SPACING.containsMatchIn(type.simpleName) -> Effect.SPACES
        else -> Effect.DRAWS
    }
}

/**
 * A node's outer box, taken along by its offsets, and its face: the outermost box that anything is drawn in. Padding
 * before a background grows the first and moves the second, as a margin would.
 */
internal fun boxesOf(layout: LayoutInfo, place: (LayoutCoordinates) -> Box): Pair<Box, Box> {
    val chain = layout.getModifierInfo()
    var at = chain.firstOrNull()?.coordinates ?: layout.coordinates
    var face = place(at)
    var outer = face
    for ((i, link) in chain.withIndex()) {
        val edit = link.modifier as? ChangeModifier
        val effect = if (edit != null) Effect.SHIFTS else effectOf(link.modifier.javaClass)
        if (effect == Effect.DRAWS) break
        val next = chain.getOrNull(i + 1)?.coordinates ?: layout.coordinates
        if (next === at) continue
        val inner = place(next)
        if (effect == Effect.SHIFTS) {
            outer = if (outer == face) inner else outer.moved(inner.x - face.x, inner.y - face.y)
        }
        at = next
        face = inner
    }
    return outer to face
}
