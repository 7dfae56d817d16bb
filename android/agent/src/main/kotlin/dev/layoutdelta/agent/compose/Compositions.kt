package dev.layoutdelta.agent.compose

import androidx.compose.runtime.tooling.CompositionData
import androidx.compose.runtime.tooling.CompositionGroup
import androidx.compose.ui.layout.LayoutInfo
import dev.layoutdelta.agent.Call
import dev.layoutdelta.agent.SourceFile
import java.util.IdentityHashMap

/** Parsed once, since an app has only so many call sites. It is used on the UI thread alone. */
private val parsed = HashMap<String, SourceInfo?>()

/** A layout node, with the calls that led to it from the node around it. */
internal class Emitted(val layout: LayoutInfo, val table: CompositionData, val calls: List<Call>) {
    var own: Int = 0
}

/** The layout nodes of some compositions, each with the calls that made it. */
internal class Compositions(tables: Iterable<CompositionData>) {
    private val families = IdentityHashMap<LayoutInfo, MutableList<Emitted>>()

    /** The calls that are open, and the nodes that they have made so far. */
    private val open = ArrayList<Call>()
    private val made = ArrayList<Emitted>()

    /** Whether the compiler recorded any line. */
    var hasLines: Boolean = false
        private set

    init {
        for (table in tables) visitAll(table, table, null, null, 0)
    }

    /** Unplaced nodes, such as the rows that a lazy list keeps ready, are left out. */
    fun childrenOf(parent: LayoutInfo): List<Emitted> = families[parent].orEmpty()

    /** A call's line is the nth of its parent group. [base] counts the open calls that belong to outer nodes. */
    private fun visitAll(
        parent: CompositionData,
        table: CompositionData,
        info: SourceInfo?,
        file: SourceFile?,
        base: Int,
    ) {
        var calls = 0
        for (group in parent.compositionGroups) {
            val own = group.sourceInfo?.let { parsed.getOrPut(it) { SourceInfo.parse(it) } }
            val line = if (own?.isCall == true) info?.lineOf(calls++) ?: 0 else 0
            hasLines = hasLines || line > 0
            val before = made.size
            if (own?.name != null) open.add(Call(own.name, own.file, file, line))
            visit(group, table, own, own?.file ?: file, base)
            if (own?.name != null) {
                open.removeAt(open.lastIndex)
                if (made.size == before + 1) made[before].own++
            }
        }
    }

    private fun visit(
        group: CompositionGroup,
        table: CompositionData,
        info: SourceInfo?,
        file: SourceFile?,
        base: Int,
    ) {
        val layout = group.node as? LayoutInfo ?: return visitAll(group, table, info, file, base)
        if (!layout.isAttached || !layout.isPlaced) return
        val emitted = Emitted(layout, table, ArrayList(open.subList(base, open.size)))
        families.getOrPut(layout.parentInfo ?: return) { ArrayList() }.add(emitted)
        made.add(emitted)
        val outer = made.size
        visitAll(group, table, info, file, open.size)
        made.subList(outer, made.size).clear()
    }
}
