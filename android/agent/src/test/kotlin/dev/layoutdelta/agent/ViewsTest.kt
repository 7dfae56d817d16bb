package dev.layoutdelta.agent

import android.app.Activity
import android.app.Dialog
import android.content.pm.ApplicationInfo
import android.graphics.Bitmap
import android.graphics.BitmapFactory
import android.graphics.Canvas
import android.graphics.Color
import android.os.Looper
import android.text.InputType
import android.view.Gravity
import android.view.View
import android.view.WindowManager
import android.widget.EditText
import android.widget.LinearLayout
import android.widget.PopupWindow
import android.widget.TextView
import dev.layoutdelta.agent.views.AppScreen
import dev.layoutdelta.agent.views.ComposeViews
import org.junit.After
import org.junit.Assert.assertEquals
import org.junit.Assert.assertFalse
import org.junit.Assert.assertNotNull
import org.junit.Assert.assertNull
import org.junit.Assert.assertTrue
import org.junit.Test
import org.junit.runner.RunWith
import org.robolectric.Robolectric
import org.robolectric.RobolectricTestRunner
import org.robolectric.Shadows.shadowOf
import org.robolectric.annotation.Config
import org.robolectric.annotation.GraphicsMode
import java.time.Duration
import java.util.concurrent.CompletableFuture

@RunWith(RobolectricTestRunner::class)
@GraphicsMode(GraphicsMode.Mode.NATIVE)
@Config(sdk = [34], manifest = Config.NONE, qualifiers = "w360dp-h640dp-xhdpi")
class ViewsTest {
    private val controller = Robolectric.buildActivity(Activity::class.java)
    private val activity = controller.get().apply { setTheme(android.R.style.Theme_Material_Light_NoActionBar) }
    private val price = block("Price", Color.RED).apply { id = android.R.id.text1 }
    private val pin = EditText(activity).apply {
        inputType = InputType.TYPE_CLASS_TEXT or InputType.TYPE_TEXT_VARIATION_VISIBLE_PASSWORD
        hint = "PIN"
        isFocusable = false
        setText("hunter2")
    }
    private val screen = AppScreen(activity, ComposeViews.ifPresent(activity))
    private val bridge = Bridge(screen, ::frame)

    init {
        val column = LinearLayout(activity).apply {
            orientation = LinearLayout.VERTICAL
            setPadding(40, 100, 0, 0)
            addView(price, 240, 80)
            addView(pin, 240, 80)
            addView(block("Gone", Color.CYAN).apply { visibility = View.GONE })
        }
        controller.setup().get().setContentView(column)
        frame()
    }

    @After
    fun close() = bridge.close()

    private fun frame() = shadowOf(Looper.getMainLooper()).idleFor(Duration.ofMillis(20))

    private fun block(name: String, color: Int) = TextView(activity).apply {
        text = name
        setBackgroundColor(color)
    }

    /** Whether the last picture has a colour just inside the bottom right corner of a box. */
    private fun shows(color: Int, box: List<Int>): Boolean {
        val picture = BitmapFactory.decodeByteArray(bridge.picture, 0, bridge.picture.size)
        val pixel = picture.getPixel(box[0] + box[2] - 8, box[1] + box[3] - 8)
        return listOf(0, 8, 16).all { Math.abs((pixel shr it and 255) - (color shr it and 255)) < 24 }
    }

    @Test
    fun `views come with their boxes, ids and picture, and without secrets`() {
        val answer = bridge.capture()
        assertEquals(listOf(40, 100, 240, 80), answer.node("Price").box)
        assertEquals("text1", answer.node("Price").getString("resource"))
        assertTrue(shows(Color.RED, answer.node("Price").box))
        assertTrue(SECRET in answer.node("PIN").getString("states"))
        assertFalse("hunter2" in answer.toString() || "Gone" in answer.toString())
        bridge.capture(""""picture":true,"known":"${answer.getString("digest")}"""")
        assertEquals(0, bridge.picture.size)
    }

    @Test
    fun `dialogs and popups are in the tree and in the picture, at the same place`() {
        PopupWindow(block("Popup", Color.BLUE), 200, 100).showAtLocation(price, Gravity.NO_GRAVITY, 400, 900)
        frame()
        assertEquals(listOf(400, 900, 200, 100), bridge.node("Popup").box)
        assertTrue(shows(Color.BLUE, listOf(400, 900, 200, 100)))

        Dialog(activity).apply {
            setContentView(block("Dialog", Color.GREEN), LinearLayout.LayoutParams(300, 200))
        }.show()
        frame()
        assertTrue(shows(Color.GREEN, bridge.node("Dialog").box))
        assertEquals(3, bridge.nodes().count { it.getInt("parent") < 0 })
    }

    @Test
    fun `an edit survives the app's own layout, and resets`() {
        bridge.override(bridge.node("Price").id to """"dx":300,"dy":400,"dw":60""")
        price.text = "Price"
        price.requestLayout()
        frame()
        assertEquals(listOf(340, 500, 300, 80), bridge.node("Price").box)
        assertTrue(shows(Color.RED, listOf(340, 500, 300, 80)))
        assertEquals(listOf(40, 100, 240, 80), bridge.capture(""""rest":true""").node("Price").box)
        bridge.override(bridge.node("Price").id to """"hidden":true""")
        assertFalse(shows(Color.RED, bridge.node("Price").box))
        bridge.override()
        assertEquals(listOf(40, 100, 240, 80), bridge.node("Price").box)
        assertTrue(shows(Color.RED, listOf(40, 100, 240, 80)))
    }

    @Test
    fun `a still screen is copied from the display, and a later frame spoils the copy but not a recording`() {
        // Robolectric draws no frames by itself.
        val window = activity.window.decorView
        window.draw(Canvas(Bitmap.createBitmap(720, 1280, Bitmap.Config.ARGB_8888)))
        val (copy, late, recording) = listOf(false, false, true).map(screen::photograph)
        bridge.picture = checkNotNull(developed(copy)).encode()
        assertTrue(shows(Color.RED, listOf(40, 100, 240, 80)))

        price.setBackgroundColor(Color.BLUE)
        window.viewTreeObserver.dispatchOnPreDraw()
        assertNull(developed(late))
        bridge.picture = checkNotNull(developed(recording)).encode()
        assertTrue(shows(Color.RED, listOf(40, 100, 240, 80)))
    }

    private fun developed(photo: Photo): Picture? {
        val work = CompletableFuture.supplyAsync(photo::develop)
        until { frame().let { work.isDone } }
        return work.get()
    }

    @Test
    fun `a secure window has a tree and no picture`() {
        activity.window.addFlags(WindowManager.LayoutParams.FLAG_SECURE)
        frame()
        assertTrue(bridge.capture().getJSONObject("screen").getBoolean("secure"))
        assertEquals(0, bridge.picture.size)
    }

    @Test
    fun `it runs only in a debuggable app, and answers only adb`() {
        activity.applicationInfo.flags = 0
        assertNotNull(refusal(activity))
        activity.applicationInfo.flags = ApplicationInfo.FLAG_DEBUGGABLE
        assertNull(refusal(activity))
        assertEquals(listOf(0, 2000), listOf(0, 1000, 2000, 10123).filter(::isAdb))
    }
}
