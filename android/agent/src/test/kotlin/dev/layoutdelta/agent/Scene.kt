package dev.layoutdelta.agent

import androidx.compose.runtime.Composable
import androidx.compose.runtime.CompositionLocalProvider
import androidx.compose.runtime.InternalComposeApi
import androidx.compose.runtime.currentComposer
import androidx.compose.runtime.snapshots.Snapshot
import androidx.compose.runtime.tooling.CompositionData
import androidx.compose.runtime.tooling.LocalInspectionTables
import androidx.compose.ui.ExperimentalComposeUiApi
import androidx.compose.ui.ImageComposeScene
import androidx.compose.ui.unit.Density
import com.example.shop.Catalogue
import com.example.shop.Shop
import com.example.shop.ShopState
import dev.layoutdelta.agent.compose.ComposeTree
import kotlinx.coroutines.asCoroutineDispatcher
import org.jetbrains.skia.Bitmap
import org.jetbrains.skia.Image
import java.net.InetAddress
import java.net.ServerSocket
import java.util.concurrent.Executors
import java.util.zip.CRC32
import kotlin.concurrent.thread
import kotlin.system.exitProcess

/** Real Compose with no window, 360 by 640 dp. It records compositions as Compose's Android view does. */
@OptIn(ExperimentalComposeUiApi::class, InternalComposeApi::class)
internal class Scene(content: @Composable () -> Unit) : Screen {
    override val ui = Executors.newSingleThreadExecutor { thread(start = false, isDaemon = true, block = it::run) }
    val tables = LinkedHashSet<CompositionData>()
    private val watchers = HashSet<Runnable>()
    private var image: Image? = null
    private val scene = onUi {
        ImageComposeScene(720, 1280, Density(2f), ui.asCoroutineDispatcher()) {
            tables.add(currentComposer.compositionData)
            currentComposer.collectParameterInformation()
            CompositionLocalProvider(LocalInspectionTables provides tables, content = content)
        }
    }

    fun <T> onUi(work: () -> T): T = ui.submit(work).get()

    /** A scene lays out and draws in one call, so what the watchers change takes a second one. */
    fun draw(): Image {
        Snapshot.sendApplyNotifications()
        repeat(2) {
            if (image == null || scene.hasInvalidations()) {
                image?.close()
                image = scene.render(System.nanoTime())
                watchers.forEach(Runnable::run)
            }
        }
        return checkNotNull(image)
    }

    override fun read(): Reading {
        val reading = Reading(720, 1280, 2f)
        reading.compose = "1.5.12"
        val tree = ComposeTree(tables, reading)
        for ((i, root) in scene.roots.withIndex()) {
            tree.add(
                root,
                reading.add(
                    Node("w$i", -1, "Window", Box(0, 0, 720, 1280)) {
                        error("it is a window")
                    },
                ),
                0,
                0,
            )
        }
        return reading
    }

    override fun photograph(exact: Boolean): Photo {
        val bitmap = Bitmap.makeFromImage(draw())
        return Photo {
            val digest = CRC32().apply { update(bitmap.readPixels()) }
            Picture(digest.value.toString()) { checkNotNull(Image.makeFromBitmap(bitmap).encodeToData()).bytes }
        }
    }

    override fun watch(work: Runnable) {
        watchers.add(work)
    }

    override fun unwatch(work: Runnable) {
        watchers.remove(work)
    }
}

/** Serves a screen on loopback, where a device has an abstract socket. */
internal fun serve(screen: Screen): ServerSocket {
    val server = ServerSocket(0, 0, InetAddress.getLoopbackAddress())
    thread(isDaemon = true) {
        while (true) {
            val socket = runCatching { server.accept() }.getOrNull() ?: break
            socket.tcpNoDelay = true
            thread(isDaemon = true) { socket.use { Conversation(screen).serve(it.inputStream, it.outputStream) } }
        }
    }
    return server
}

/** Runs "catalogue", or the shop with that gap over its price, until standard input ends. It prints its port. */
fun main(args: Array<String>) {
    val state = ShopState(args[0].toIntOrNull() ?: 0)
    val scene = Scene { if (args[0] == "catalogue") Catalogue() else Shop(state) }
    scene.onUi(scene::draw)
    thread(isDaemon = true) {
        while (true) {
            Thread.sleep(16)
            scene.onUi(scene::draw)
        }
    }
    println(serve(scene).localPort)
    System.`in`.readBytes()
    exitProcess(0)
}
