package dev.layoutdelta.agent

/** A live edit, in pixels. */
internal data class Change(val dx: Int, val dy: Int, val dw: Int, val dh: Int, val hidden: Boolean) {
    val resizes: Boolean get() = dw != 0 || dh != 0
}

/** A node that can show a change without moving its neighbours. */
internal interface Editable {
    val alive: Boolean

    /** Lays the node out at once, unless the change is showing already. Null gives the node back to the app. */
    fun show(change: Change?)
}

/** The live edits of one connection. It is used on the UI thread alone. */
internal class Overrides(private val screen: Screen) {
    private class Held(val node: Editable, val change: Change)

    private val held = HashMap<String, Held>()

    /** Recomposition and layout undo an edit, so each is shown anew before every frame. */
    private val keeper = Runnable {
        drop(held.filterValues { !it.node.alive || attempt { it.node.show(it.change) } != null }.keys)
    }

    val shown: Map<String, Change> get() = held.mapValues { it.value.change }

    /** Makes [wanted] the only edits, and says why any of them cannot be shown. */
    fun replace(wanted: Map<String, Change>): Map<String, String> {
        drop(held.keys - wanted.keys)
        val reading by lazy { screen.read() }
        val failures = HashMap<String, String>()
        for ((id, change) in wanted) {
            val failure = attempt {
                val node = held[id]?.node ?: reading.nodes.find { it.id == id }?.edit?.invoke()
                check(node != null && node.alive) { "the node is no longer on the screen" }
                held[id] = Held(node, change)
                node.show(change)
            } ?: continue
            drop(setOf(id))
            failures[id] = failure + reading.compose?.let { " (Compose $it)" }.orEmpty()
        }
        if (held.isEmpty()) screen.unwatch(keeper) else screen.watch(keeper)
        return failures
    }

    /** Runs [work] on the layout as the app itself makes it. No frame is drawn meanwhile. */
    fun <T> lifted(work: () -> T): T {
        if (held.isEmpty()) return work()
        try {
            held.values.forEach(::release)
            return work()
        } finally {
            keeper.run()
        }
    }

    private fun drop(ids: Set<String>) = ids.forEach { held.remove(it)?.let(::release) }

    /** A node that cannot be given back has gone. */
    private fun release(one: Held) {
        attempt { one.node.show(null) }
    }
}

/** Runs [work], and returns why it failed, if it did. A missing method is an Error, and must not reach the app. */
internal inline fun attempt(work: () -> Unit): String? = runCatching(work).exceptionOrNull()?.let(::reasonOf)

internal fun reasonOf(failure: Throwable): String = generateSequence(failure) { it.cause }.last().let {
    if (it is IllegalStateException && it.message != null) it.message.orEmpty() else it.toString()
}
