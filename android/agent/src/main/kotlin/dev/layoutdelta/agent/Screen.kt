/** The agent inside an app: it reads the app's screen for the bridge, and shows live edits on it. */
package dev.layoutdelta.agent

import java.util.concurrent.Executor

/** What the agent needs of a platform. Every method runs on [ui]. */
internal interface Screen {
    val ui: Executor

    fun read(): Reading

    /** Starts a picture of what [read] sees in the same turn. An [exact] one is costlier, and never spoilt. */
    fun photograph(exact: Boolean): Photo

    /** Has [work] run before each frame is drawn, until [unwatch]. */
    fun watch(work: Runnable)

    fun unwatch(work: Runnable)
}

internal fun interface Photo {
    /** Runs off the UI thread. Null means that another frame got in between. */
    fun develop(): Picture?
}

/** [digest] is the same for the same pixels, so they are encoded only when the bridge lacks them. */
internal class Picture(val digest: String, val encode: () -> ByteArray)

/** A screen at one moment. Lengths are pixels from its top left corner; parents come before their children. */
internal class Reading(val width: Int, val height: Int, val density: Float) {
    val nodes: MutableList<Node> = ArrayList()

    /** Whether the app is what the user sees. */
    var front: Boolean = true
    var secure: Boolean = false
    var compose: String? = null

    /** What could not be read, in words for a person. */
    val limits: MutableSet<String> = LinkedHashSet()

    /** Adds a node, and returns the index by which its children name it. */
    fun add(node: Node): Int = nodes.size.also { nodes.add(node) }
}

internal data class Box(val x: Int, val y: Int, val w: Int, val h: Int) {
    fun moved(dx: Int, dy: Int): Box = Box(x + dx, y + dy, w, h)
}

/** A place in the source. [hash] stands for the file's package. */
internal data class SourceFile(val name: String, val hash: Int)

/** A call to the composable [name], which is declared in [home]. */
internal data class Call(val name: String, val home: SourceFile?, val file: SourceFile?, val line: Int)

/** [id] lasts as long as the node does; [parent] is an index, or -1 for a window. */
internal class Node(val id: String, val parent: Int, val kind: String, val box: Box, val edit: () -> Editable) {
    /** The box without the spacing around what is drawn, where the two differ. */
    var face: Box? = null
    var text: String? = null
    var label: String? = null
    var tag: String? = null
    var resource: String? = null
    var role: String? = null
    var states: List<String> = emptyList()

    /** The calls from the parent down to this node. The last [own] of them made no other. */
    var calls: List<Call> = emptyList()
    var own: Int = 0
}

/** The state of a node whose text is never read. */
internal const val SECRET: String = "password"
