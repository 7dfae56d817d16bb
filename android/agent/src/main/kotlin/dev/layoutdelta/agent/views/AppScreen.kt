package dev.layoutdelta.agent.views

import android.content.Context
import android.graphics.Point
import android.hardware.display.DisplayManager
import android.os.Handler
import android.os.Looper
import android.view.Display
import android.view.View
import android.view.ViewTreeObserver
import android.view.WindowManager
import android.view.inspector.WindowInspector
import dev.layoutdelta.agent.Photo
import dev.layoutdelta.agent.Reading
import dev.layoutdelta.agent.Screen
import java.util.WeakHashMap
import java.util.concurrent.CopyOnWriteArraySet
import java.util.concurrent.Executor
import java.util.concurrent.atomic.AtomicInteger

private const val LETS_TOUCHES_PAST =
    WindowManager.LayoutParams.FLAG_NOT_TOUCH_MODAL or WindowManager.LayoutParams.FLAG_NOT_FOCUSABLE

/** The windows of this process, from the lowest up. */
internal class AppScreen(private val app: Context, private val compose: ComposeViews?) : Screen {
    private val handler = Handler(Looper.getMainLooper())
    override val ui: Executor = Executor { handler.post(it) }

    private val frames = AtomicInteger()
    private val watchers = CopyOnWriteArraySet<Runnable>()
    private val watched = WeakHashMap<View, Unit>()
    private val beforeDraw = ViewTreeObserver.OnPreDrawListener {
        frames.incrementAndGet()
        watchers.forEach(Runnable::run)
        true
    }

    override fun read(): Reading {
        val windows = windows()
        val size = size()
        val reading = Reading(size.x, size.y, app.resources.displayMetrics.density)
        reading.front = windows.isNotEmpty()
        reading.secure = windows.any { paramsOf(it).flags and WindowManager.LayoutParams.FLAG_SECURE != 0 }
        val roots = composeRoots(windows)
        val addCompose = if (roots.isEmpty()) null else compose?.reader(roots, reading)

        fun add(view: View, parent: Int) {
            val index = reading.add(nodeOf(view, parent))
            if (view in roots) addCompose?.invoke(view, index)
            for (child in shownChildren(view)) add(child, index)
        }
        for (window in windows) {
            val index = reading.nodes.size
            add(window, -1)
            if (index > 0 && paramsOf(window).flags and LETS_TOUCHES_PAST == 0) reading.nodes[index].states += "modal"
        }
        return reading
    }

    override fun photograph(exact: Boolean): Photo {
        val windows = windows()
        val frame = frames.get()
        // What is on the display is behind the tree while a layout or a frame is due.
        val steady = !exact && windows.none { it.isDirty || it.isLayoutRequested }
        val layers = windows.map { Layer.of(it, copy = steady) }
        val size = size()
        return Photo { develop(size, layers)?.takeIf { !steady || frames.get() == frame } }
    }

    override fun watch(work: Runnable) {
        watchers.add(work)
    }

    override fun unwatch(work: Runnable) {
        watchers.remove(work)
    }

    private fun composeRoots(windows: List<View>): List<View> =
        if (compose == null) emptyList() else windows.flatMap { shownViews(it).filter(compose::isRoot) }

    /** A window that belongs to another thread cannot be read from this one. */
    private fun windows(): List<View> = WindowInspector.getGlobalWindowViews()
        .filter { it.isShown && it.windowVisibility == View.VISIBLE && it.handler?.looper == handler.looper }
        .onEach { if (watched.put(it, Unit) == null) it.viewTreeObserver.addOnPreDrawListener(beforeDraw) }

    private fun size(): Point {
        val display = app.getSystemService(DisplayManager::class.java).getDisplay(Display.DEFAULT_DISPLAY)
        // Its successor gives a window's size, and taps and videos go by the display's.
        @Suppress("DEPRECATION")
        return Point().also(display::getRealSize)
    }
}

internal fun paramsOf(window: View): WindowManager.LayoutParams = window.layoutParams as WindowManager.LayoutParams
