package dev.layoutdelta.agent

import org.json.JSONArray
import org.json.JSONObject

private const val MAX_TEXT = 200

/** Each distinct call is written once, and nodes name it by its index. */
internal fun toJson(reading: Reading, shown: Map<String, Change>): JSONObject {
    val calls = LinkedHashMap<Call, Int>()
    val nodes = reading.nodes.map { node ->
        JSONObject()
            .put("id", node.id)
            .put("parent", node.parent)
            .put("kind", node.kind.ifEmpty { null })
            .put("box", toJson(node.box))
            .put("face", node.face?.let(::toJson))
            .put("text", node.text?.takeIf { SECRET !in node.states }?.take(MAX_TEXT))
            .put("label", node.label?.take(MAX_TEXT))
            .put("tag", node.tag?.take(MAX_TEXT))
            .put("resource", node.resource)
            .put("role", node.role)
            .put("states", arrayOrNull(node.states))
            .put("calls", arrayOrNull(node.calls.map { calls.getOrPut(it) { calls.size } }))
            .put("own", node.own.takeIf { it > 0 })
            .put("change", shown[node.id]?.let(::toJson))
    }
    return JSONObject()
        .put("width", reading.width)
        .put("height", reading.height)
        .put("density", reading.density.toDouble())
        .put("front", reading.front)
        .put("secure", reading.secure)
        .put("compose", reading.compose)
        .put("limits", arrayOrNull(reading.limits))
        .put("nodes", JSONArray(nodes))
        .put("calls", JSONArray(calls.keys.map(::toJson)))
}

internal fun changeOf(json: JSONObject): Change =
    Change(json.optInt("dx"), json.optInt("dy"), json.optInt("dw"), json.optInt("dh"), json.optBoolean("hidden"))

private fun arrayOrNull(items: Collection<Any>): JSONArray? = if (items.isEmpty()) null else JSONArray(items)

private fun toJson(box: Box): JSONArray = JSONArray().put(box.x).put(box.y).put(box.w).put(box.h)

private fun toJson(change: Change): JSONObject = with(change) {
    JSONObject().put("dx", dx).put("dy", dy).put("dw", dw).put("dh", dh).put("hidden", hidden)
}

private fun toJson(file: SourceFile): JSONObject = JSONObject().put("name", file.name).put("hash", file.hash)

private fun toJson(call: Call): JSONObject = JSONObject()
    .put("name", call.name)
    .put("home", call.home?.let(::toJson))
    .put("file", call.file?.let(::toJson))
    .put("line", call.line)
