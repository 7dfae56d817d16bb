package dev.layoutdelta.agent

import org.json.JSONArray
import org.json.JSONObject
import java.io.Closeable
import java.io.DataInputStream
import java.io.DataOutputStream
import java.net.Socket

/** The bridge's end of a real connection to the agent. [pump] runs while an answer is awaited. */
internal class Bridge(screen: Screen, private val pump: () -> Unit = {}) : Closeable {
    private val server = serve(screen)
    private val socket = Socket(server.inetAddress, server.localPort)
    var picture = ByteArray(0)

    fun send(text: String): JSONObject {
        DataOutputStream(socket.outputStream).apply { writeInt(text.length) }.writeBytes(text)
        val input = DataInputStream(socket.inputStream)
        until { pump().let { input.available() > 0 } }
        val answer = JSONObject(input.readNBytes(input.readInt()).decodeToString())
        picture = input.readNBytes(input.readInt())
        return answer
    }

    fun ask(type: String, fields: String, within: Long = 60_000): JSONObject =
        send("""{"type":"$type","until":${System.nanoTime() / 1_000_000 + within},$fields}""")

    fun capture(fields: String = """"picture":true"""): JSONObject {
        val answer = ask("capture", fields)
        check(!answer.has("error")) { answer }
        return answer
    }

    fun nodes(): List<JSONObject> = capture().nodes

    fun node(name: String): JSONObject = capture().node(name)

    /** Returns the failures. */
    fun override(vararg changes: Pair<String, String>): JSONObject =
        ask("override", changes.joinToString(",", """"changes":{""", "}") { (id, change) -> """"$id":{$change}""" })
            .getJSONObject("failures")

    override fun close() {
        socket.close()
        server.close()
    }
}

internal fun JSONArray.objects() = List(length(), ::getJSONObject)

internal fun JSONArray.ints() = List(length(), ::getInt)

internal val JSONObject.nodes get() = getJSONObject("screen").getJSONArray("nodes").objects()
internal val JSONObject.box get() = getJSONArray("box").ints()
internal val JSONObject.id get() = getString("id")

internal fun JSONObject.node(name: String) =
    nodes.single { node -> listOf("tag", "text", "label").any { node.optString(it) == name } }

internal fun until(condition: () -> Boolean) {
    val deadline = System.nanoTime() + 60_000_000_000
    while (!condition()) {
        check(System.nanoTime() < deadline) { "the condition never held" }
        Thread.sleep(5)
    }
}
