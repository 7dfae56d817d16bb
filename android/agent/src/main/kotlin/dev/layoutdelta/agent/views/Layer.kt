package dev.layoutdelta.agent.views

import android.app.Activity
import android.content.ContextWrapper
import android.graphics.Bitmap
import android.graphics.Canvas
import android.graphics.Color
import android.graphics.Point
import android.os.Build
import android.os.Handler
import android.os.Looper
import android.view.PixelCopy
import android.view.View
import android.view.Window
import android.view.WindowManager
import dev.layoutdelta.agent.Box
import dev.layoutdelta.agent.Picture
import java.io.ByteArrayOutputStream
import java.nio.ByteBuffer
import java.util.concurrent.CompletableFuture
import java.util.concurrent.TimeUnit
import java.util.zip.CRC32
import android.graphics.Picture as Recording

private const val QUALITY = 90
private const val COPY_MS = 1000L

/** One window's part of a picture. [pixels] is called off the UI thread, and gives null if the copy failed. */
internal class Layer(val box: Box, val dim: Float, val pixels: () -> Bitmap?) {
    companion object {
        /** A [copy] is of what the display shows. Otherwise the window's drawing is recorded now. */
        fun of(window: View, copy: Boolean): Layer {
            val params = paramsOf(window)
            val dim = if (params.flags and WindowManager.LayoutParams.FLAG_DIM_BEHIND != 0) params.dimAmount else 0f
            val box = boxOf(window)
            if (box.w == 0 || box.h == 0) return Layer(box, dim) { Bitmap.createBitmap(1, 1, Bitmap.Config.ARGB_8888) }
            return Layer(box, dim, (if (copy) copier(window, box) else null) ?: recorder(window, box))
        }
    }
}

/** Null for a dialog or a popup before Android 14, which has no Window that we can reach. */
private fun copier(view: View, box: Box): (() -> Bitmap?)? {
    val window = activityWindow(view)
    if (window == null && Build.VERSION.SDK_INT < Build.VERSION_CODES.UPSIDE_DOWN_CAKE) return null
    return {
        val bitmap = Bitmap.createBitmap(box.w, box.h, Bitmap.Config.ARGB_8888)
        val status = CompletableFuture<Int>()
        runCatching {
            if (window != null) {
                PixelCopy.request(window, bitmap, { status.complete(it) }, Handler(Looper.getMainLooper()))
            } else {
                val request = PixelCopy.Request.Builder.ofWindow(view).setDestinationBitmap(bitmap).build()
                PixelCopy.request(request, Runnable::run) { status.complete(it.status) }
            }
            bitmap.takeIf { status.get(COPY_MS, TimeUnit.MILLISECONDS) == PixelCopy.SUCCESS }
        }.getOrNull()
    }
}

private fun activityWindow(root: View): Window? =
    generateSequence(root.findViewById<View>(android.R.id.content)?.context) { (it as? ContextWrapper)?.baseContext }
        .firstNotNullOfOrNull { (it as? Activity)?.window }
        ?.takeIf { it.peekDecorView() === root }

/** Unlike a plain canvas, a recording takes hardware bitmaps, and leaves the painting to another thread. */
private fun recorder(view: View, box: Box): () -> Bitmap? {
    val recording = Recording()
    view.draw(recording.beginRecording(box.w, box.h))
    recording.endRecording()
    return { Bitmap.createBitmap(recording, box.w, box.h, Bitmap.Config.ARGB_8888) }
}

/** Stacks the layers as the display does. */
internal fun develop(size: Point, layers: List<Layer>): Picture? {
    val whole = Bitmap.createBitmap(size.x, size.y, Bitmap.Config.ARGB_8888)
    val canvas = Canvas(whole)
    canvas.drawColor(Color.BLACK)
    for (layer in layers) {
        val pixels = layer.pixels() ?: return null
        canvas.drawColor(Color.argb(layer.dim, 0f, 0f, 0f))
        canvas.drawBitmap(pixels, layer.box.x.toFloat(), layer.box.y.toFloat(), null)
        pixels.recycle()
    }
    val digest = CRC32().apply { update(ByteBuffer.allocate(whole.byteCount).also(whole::copyPixelsToBuffer).array()) }
    return Picture(digest.value.toString()) {
        ByteArrayOutputStream().also { whole.compress(Bitmap.CompressFormat.JPEG, QUALITY, it) }.toByteArray()
    }
}
