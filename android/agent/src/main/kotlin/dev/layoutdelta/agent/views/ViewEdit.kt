package dev.layoutdelta.agent.views

import android.view.View
import android.view.View.MeasureSpec
import dev.layoutdelta.agent.Change
import dev.layoutdelta.agent.Editable

/** Shows a change on a view, and leaves its layout parameters alone. */
internal class ViewEdit(private val view: View) : Editable {
    private val x = Lent(view::getTranslationX, view::setTranslationX)
    private val y = Lent(view::getTranslationY, view::setTranslationY)
    private val alpha = Lent(view::getAlpha, view::setAlpha)
    private val size = Lent({ view.width to view.height }) { (width, height) ->
        view.measure(exactly(width), exactly(height))
        view.layout(view.left, view.top, view.left + width, view.top + height)
    }

    override val alive: Boolean get() = view.isAttachedToWindow

    override fun show(change: Change?) {
        val (dx, dy, dw, dh, hidden) = change ?: Change(0, 0, 0, 0, false)
        x.set { it + dx }
        y.set { it + dy }
        alpha.set { if (hidden) 0f else it }
        size.set { (width, height) -> (width + dw).coerceAtLeast(0) to (height + dh).coerceAtLeast(0) }
    }

    private fun exactly(length: Int): Int = MeasureSpec.makeMeasureSpec(length, MeasureSpec.EXACTLY)
}

/** A property that the app may set too. Any value that we did not put there is the app's. */
private class Lent<T>(private val read: () -> T, private val write: (T) -> Unit) {
    private var apps = read()
    private var ours = apps

    fun set(change: (T) -> T) {
        val current = read()
        if (current != ours) apps = current
        ours = change(apps)
        if (current != ours) write(ours)
    }
}
