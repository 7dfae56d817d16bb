package dev.layoutdelta.agent.views

import android.text.InputType
import android.text.method.PasswordTransformationMethod
import android.view.View
import android.view.ViewGroup
import android.widget.Checkable
import android.widget.EditText
import android.widget.TextView
import dev.layoutdelta.agent.Box
import dev.layoutdelta.agent.Node
import dev.layoutdelta.agent.SECRET
import java.util.WeakHashMap

private val ids = WeakHashMap<View, String>()
private var lastId = 0

private val PASSWORD_TYPES = setOf(
    InputType.TYPE_CLASS_TEXT or InputType.TYPE_TEXT_VARIATION_PASSWORD,
    InputType.TYPE_CLASS_TEXT or InputType.TYPE_TEXT_VARIATION_VISIBLE_PASSWORD,
    InputType.TYPE_CLASS_TEXT or InputType.TYPE_TEXT_VARIATION_WEB_PASSWORD,
    InputType.TYPE_CLASS_NUMBER or InputType.TYPE_NUMBER_VARIATION_PASSWORD,
)

internal fun shownChildren(view: View): List<View> = if (view is ViewGroup) {
    List(view.childCount, view::getChildAt).filter {
        it.visibility == View.VISIBLE
    }
} else {
    emptyList()
}

internal fun shownViews(root: View, into: MutableList<View> = ArrayList()): List<View> {
    into.add(root)
    for (child in shownChildren(root)) shownViews(child, into)
    return into
}

internal fun boxOf(view: View): Box {
    val (x, y) = IntArray(2).also(view::getLocationOnScreen)
    return Box(x, y, view.width, view.height)
}

internal fun nodeOf(view: View, parent: Int): Node {
    val kind = view.javaClass.name.substringAfterLast('.')
    val node = Node(ids.getOrPut(view) { "v${++lastId}" }, parent, kind, boxOf(view)) { ViewEdit(view) }
    node.text = (view as? TextView)?.text?.toString()
    node.label = (view.contentDescription ?: (view as? TextView)?.hint)?.toString()
    // An id that was made at run time has no package in its top byte, and no name.
    if (view.id != View.NO_ID && view.id ushr 24 != 0) {
        node.resource = runCatching { view.resources.getResourceEntryName(view.id) }.getOrNull()
    }
    node.states = listOfNotNull(
        SECRET.takeIf { view is TextView && isSecret(view) },
        "editable".takeIf { view is EditText },
        "clickable".takeIf { view.isClickable },
        "scrollable".takeIf { view is ViewGroup && scrolls(view) },
        "disabled".takeIf { !view.isEnabled },
        "focused".takeIf { view.isFocused },
        "selected".takeIf { view.isSelected },
        (view as? Checkable)?.let { if (it.isChecked) "checked" else "unchecked" },
    )
    return node
}

private fun scrolls(view: View): Boolean =
    intArrayOf(-1, 1).any { view.canScrollVertically(it) || view.canScrollHorizontally(it) }

/** A password that the user has chosen to show is still one, and so is a card's number. */
private fun isSecret(view: TextView): Boolean = view.transformationMethod is PasswordTransformationMethod ||
    view.inputType and (InputType.TYPE_MASK_CLASS or InputType.TYPE_MASK_VARIATION) in PASSWORD_TYPES ||
    view.autofillHints.orEmpty().any { it.startsWith("creditCard") || it.contains("password", ignoreCase = true) }
