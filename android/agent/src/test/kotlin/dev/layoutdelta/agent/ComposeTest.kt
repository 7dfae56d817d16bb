package dev.layoutdelta.agent

import androidx.compose.ui.graphics.Color
import com.example.shop.Shop
import com.example.shop.ShopState
import kotlinx.coroutines.runBlocking
import org.jetbrains.skia.Bitmap
import org.jetbrains.skia.Image
import org.junit.After
import org.junit.Assert.assertEquals
import org.junit.Assert.assertFalse
import org.junit.Assert.assertTrue
import org.junit.Test
import java.io.File
import java.util.concurrent.CountDownLatch

class ComposeTest {
    private val state = ShopState(priceGap = 10)
    private val scene = Scene { Shop(state) }.apply { onUi(::draw) }
    private val bridge = Bridge(scene)
    private val price = listOf(40, 120, 240, 80)

    @After
    fun close() = bridge.close()

    private fun openMenu() {
        scene.onUi { state.menuOpen = true }
        until { painted(GREEN).isNotEmpty() }
    }

    /** Recomposes the price with a new modifier. */
    private fun recolour() {
        scene.onUi { state.priceColor = Color.Magenta }
        until { painted(MAGENTA).isNotEmpty() }
    }

    /** The box around every pixel of a colour. */
    private fun painted(color: Long): List<Int> {
        val bitmap = scene.onUi { Bitmap.makeFromImage(scene.draw()) }
        val hits = (0 until 720 * 1280).filter { bitmap.getColor(it % 720, it / 720) == color.toInt() }
        if (hits.isEmpty()) return emptyList()
        val (x, y) = hits.minOf { it % 720 } to hits.first() / 720
        return listOf(x, y, hits.maxOf { it % 720 } - x + 1, hits.last() / 720 - y + 1)
    }

    @Test
    fun `boxes are where the pixels are, in popups too`() {
        openMenu()
        val screen = bridge.capture()
        assertEquals(price, painted(RED))
        assertEquals(price, screen.node("price").getJSONArray("face").ints())
        assertEquals(listOf(40, 100, 240, 100), screen.node("price").box)
        assertEquals(painted(0xFF0000FF), screen.node("badge").box)
        assertEquals(listOf(400, 100, 120, 120), painted(GREEN))
        assertEquals(painted(GREEN), screen.node("menu").box)
        assertEquals(RED.toInt(), Bitmap.makeFromImage(Image.makeFromEncoded(bridge.picture)).getColor(41, 121))
    }

    @Test
    fun `every node names the line that made it`() {
        openMenu()
        val screen = bridge.capture()
        val calls = screen.getJSONObject("screen").getJSONArray("calls").objects()
        val source = File("src/test/kotlin/com/example/shop/Shop.kt").readLines()
        val lines = mapOf(
            "Pro plan" to "Text(\"Pro plan\"",
            "price" to "Box(look",
            "$49" to "Text(\"$49\")",
            "badge" to "testTag(\"badge\")",
            "Buy" to "Text(\"Buy\")",
            "Row 2" to "items(50)",
            "menu" to "testTag(\"menu\")",
        )
        for ((name, code) in lines) {
            val call = screen.node(name).getJSONArray("calls").ints().map(calls::get)
                .last { it.optJSONObject("file")?.getString("name") == "Shop.kt" }
            assertEquals(name, source.indexOfFirst { code in it } + 1, call.getInt("line"))
            assertEquals(Math.abs("com.example.shop".hashCode()), call.getJSONObject("file").getInt("hash"))
        }
    }

    @Test
    fun `only the rows that a lazy list shows are in the tree`() {
        scene.onUi { runBlocking { state.list.scrollToItem(10) } }
        scene.onUi(scene::draw)
        assertEquals(
            listOf("Row 10", "Row 11", "Row 12"),
            bridge.nodes().map { it.optString("text") }.filter {
                "Row" in
                    it
            },
        )
    }

    @Test
    fun `a password is never sent`() {
        val screen = bridge.capture()
        assertTrue(SECRET in screen.node("pin").getString("states"))
        assertFalse(screen.node("pin").has("text"))
        assertFalse("hunter2" in screen.toString())
    }

    @Test
    fun `a move, a resize and a hide show, survive recomposition and reset`() {
        val id = bridge.node("price").id
        val badge = bridge.node("badge").box
        assertEquals(0, bridge.override(id to """"dx":300,"dy":900""").length())
        assertEquals(listOf(340, 1020, 240, 80), painted(RED))
        assertEquals(listOf(340, 1000, 240, 100), bridge.node("price").box)

        recolour()
        assertEquals(listOf(340, 1020, 240, 80), painted(MAGENTA))

        bridge.override(id to """"dw":40,"dh":-10""")
        assertEquals(listOf(40, 120, 280, 70), painted(MAGENTA))
        assertEquals(badge, bridge.node("badge").box)
        assertEquals(price, bridge.capture(""""rest":true""").node("price").getJSONArray("face").ints())
        assertEquals(listOf(40, 120, 280, 70), painted(MAGENTA))

        bridge.override(id to """"hidden":true""")
        assertEquals(emptyList<Int>(), painted(MAGENTA))
        bridge.override()
        assertEquals(price, painted(MAGENTA))
    }

    @Test
    fun `the edits of a connection end with it`() {
        bridge.override(bridge.node("price").id to """"dx":100""")
        assertEquals(140, painted(RED)[0])
        bridge.close()
        until { painted(RED) == price }
    }

    @Test
    fun `an edit that timed out never lands`() {
        val change = """"changes":{"${bridge.node("price").id}":{"dx":100}}"""
        val stuck = CountDownLatch(1)
        scene.ui.execute(stuck::await)
        assertTrue(bridge.ask("override", change, within = 50).getBoolean("busy"))
        stuck.countDown()
        assertTrue(bridge.ask("override", change, within = -1).getBoolean("busy"))
        assertEquals(price, painted(RED))
    }

    @Test
    fun `an edit that cannot be shown is reported with the version, and bad input harms nothing`() {
        assertEquals(
            "the node is no longer on the screen (Compose 1.5.12)",
            bridge.override("c0" to "").getString("c0"),
        )
        assertTrue(bridge.send("not json").has("error"))
        assertEquals(0, bridge.override(bridge.node("badge").id to """"dw":2000000000,"dh":-2000000000""").length())
        assertEquals(price, painted(RED))
    }

    @Test
    fun `with no composition recorded it says so, and still finds and edits what has semantics`() {
        scene.onUi(scene.tables::clear)
        val answer = bridge.capture()
        assertTrue("Compose 1.5.12 recorded no source lines" in answer.getJSONObject("screen").getString("limits"))
        assertEquals("button", answer.nodes[answer.node("Buy").getInt("parent")].getString("role"))
        bridge.override(answer.node("price").id to """"dx":100""")
        assertEquals(140, painted(RED)[0])
    }

    @Test
    fun `an unchanged screen sends no picture`() {
        val known = """"picture":true,"known":"${bridge.capture().getString("digest")}""""
        bridge.capture(known)
        assertEquals(0, bridge.picture.size)
        recolour()
        bridge.capture(known)
        assertTrue(bridge.picture.isNotEmpty())
    }
}

private const val RED = 0xFFFF0000
private const val GREEN = 0xFF00FF00
private const val MAGENTA = 0xFFFF00FF
