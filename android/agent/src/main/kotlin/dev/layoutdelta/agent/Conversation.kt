package dev.layoutdelta.agent

import org.json.JSONObject
import java.io.DataInputStream
import java.io.DataOutputStream
import java.io.InputStream
import java.io.OutputStream
import java.util.concurrent.CountDownLatch
import java.util.concurrent.TimeUnit
import java.util.concurrent.atomic.AtomicBoolean

/** Changes when a bridge and an agent of different releases can no longer talk. */
private const val PROTOCOL = 1
private const val MAX_REQUEST = 1 shl 20

private class Busy : Exception("the app's UI thread did not answer in time")

/**
 * One connection from the bridge. A request is a length and JSON; its answer is two such parts, JSON and a picture.
 * Each request says by when, on this side's clock, its work must have started.
 */
internal class Conversation(private val screen: Screen) {
    private val overrides = Overrides(screen)

    /** Answers until the connection ends, and then takes its edits off the screen. It never throws. */
    fun serve(from: InputStream, to: OutputStream) {
        val input = DataInputStream(from.buffered())
        val output = DataOutputStream(to.buffered())
        attempt {
            while (true) {
                val size = input.readInt()
                check(size in 0..MAX_REQUEST)
                val (answer, picture) = answer(ByteArray(size).also(input::readFully).decodeToString())
                for (part in listOf(
                    answer.put("protocol", PROTOCOL).put("now", now()).toString().toByteArray(),
                    picture,
                )) {
                    output.writeInt(part.size)
                    output.write(part)
                }
                output.flush()
            }
        }
        screen.ui.execute { attempt { overrides.replace(emptyMap()) } }
    }

    private fun answer(text: String): Pair<JSONObject, ByteArray> = runCatching {
        val request = JSONObject(text)
        when (val type = request.getString("type")) {
            "hello" -> JSONObject() to ByteArray(0)
            "capture" -> capture(request)
            "override" -> override(request) to ByteArray(0)
            else -> error("there is no request $type")
        }
    }.getOrElse { JSONObject().put("error", reasonOf(it)).put("busy", it is Busy) to ByteArray(0) }

    private fun capture(request: JSONObject): Pair<JSONObject, ByteArray> {
        for (exact in listOf(false, true)) {
            var photo: Photo? = null
            var shown = emptyMap<String, Change>()
            var nanos = 0L
            val reading = onUi(request.getLong("until")) {
                // First, since drawing finishes any layout that is due.
                if (request.optBoolean("picture")) photo = screen.photograph(exact)
                val start = System.nanoTime()
                val atRest = request.optBoolean("rest")
                val reading = if (atRest) overrides.lifted(screen::read) else screen.read()
                nanos = System.nanoTime() - start
                if (!atRest) shown = overrides.shown
                if (!reading.front || reading.secure) photo = null
                reading
            }
            val picture = photo?.develop()
            if (photo != null && picture == null) continue
            val answer = JSONObject().put("screen", toJson(reading, shown)).put("readMs", nanos / 1e6)
            val isNew = picture != null && picture.digest != request.optString("known")
            return answer.put("digest", picture?.digest) to if (isNew) picture.encode() else ByteArray(0)
        }
        error("the screen could not be drawn")
    }

    private fun override(request: JSONObject): JSONObject {
        val changes = request.getJSONObject("changes")
        val wanted = changes.keys().asSequence().associateWith { changeOf(changes.getJSONObject(it)) }
        return JSONObject().put("failures", JSONObject(onUi(request.getLong("until")) { overrides.replace(wanted) }))
    }

    /** Work that has not started by [until] never runs, so an edit that timed out cannot land later. */
    private fun <T> onUi(until: Long, work: () -> T): T {
        val claimed = AtomicBoolean()
        val done = CountDownLatch(1)
        var result: Result<T> = Result.failure(Busy())
        screen.ui.execute {
            if (claimed.compareAndSet(false, true) && now() < until) result = runCatching(work)
            done.countDown()
        }
        if (!done.await(until - now(), TimeUnit.MILLISECONDS) && !claimed.compareAndSet(false, true)) done.await()
        return result.getOrThrow()
    }
}

private fun now(): Long = TimeUnit.NANOSECONDS.toMillis(System.nanoTime())
