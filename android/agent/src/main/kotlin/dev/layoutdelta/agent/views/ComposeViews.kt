/** Reads, edits and photographs the windows of an Android app. */
package dev.layoutdelta.agent.views

import android.content.Context
import android.view.View
import androidx.compose.runtime.tooling.CompositionData
import androidx.compose.ui.node.RootForTest
import androidx.compose.ui.platform.isDebugInspectorInfoEnabled
import dev.layoutdelta.agent.Reading
import dev.layoutdelta.agent.attempt
import dev.layoutdelta.agent.compose.ComposeTree

/** Finds the compositions behind an app's views. Nothing else in this package names a class of Compose. */
internal class ComposeViews private constructor(app: Context) {
    private val tag = app.resources.getIdentifier("inspection_slot_table_set", "id", app.packageName)
    private val version by lazy {
        val file = app.classLoader.getResourceAsStream("META-INF/androidx.compose.ui_ui.version")
        file?.use { it.readBytes().decodeToString().trim() } ?: "of an unknown version"
    }

    init {
        // Only what is composed from now on is recorded, with its lines.
        isDebugInspectorInfoEnabled = true
    }

    fun isRoot(view: View): Boolean = view is RootForTest

    /** Returns the way to add what one of [roots] shows, under a node. */
    fun reader(roots: List<View>, reading: Reading): (View, Int) -> Unit {
        reading.compose = version
        // A dialog's composition is listed under its own view and under the one that opened it.
        val tables = roots.flatMap { it.getTag(tag) as? Set<*> ?: emptySet<Any>() }.filterIsInstance<CompositionData>()
        val tree by lazy { ComposeTree(tables.toSet(), reading) }
        return { view, index ->
            val (x, y) = reading.nodes[index].box
            val trouble = attempt { tree.add(view as RootForTest, index, x, y) }
            if (trouble != null) reading.limits.add("Compose $version could not be read: $trouble")
        }
    }

    companion object {
        /** Null in an app without Compose. */
        fun ifPresent(app: Context): ComposeViews? = try {
            ComposeViews(app)
        } catch (_: NoClassDefFoundError) {
            null
        }
    }
}
