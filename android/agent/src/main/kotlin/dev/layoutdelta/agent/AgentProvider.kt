package dev.layoutdelta.agent

import android.content.ContentProvider
import android.content.ContentValues
import android.content.Context
import android.content.pm.ApplicationInfo
import android.database.Cursor
import android.net.LocalServerSocket
import android.net.Uri
import android.os.Build
import android.os.Process
import android.util.Log
import dev.layoutdelta.agent.views.AppScreen
import dev.layoutdelta.agent.views.ComposeViews
import kotlin.concurrent.thread

private const val TAG = "LayoutDelta"

/** An abstract socket's name has room for little more. */
private const val MAX_NAME = 100

/** Starts the agent. The system creates a provider before the first Activity, so the app needs no code. */
class AgentProvider : ContentProvider() {
    override fun onCreate(): Boolean {
        val app = context ?: return true
        val trouble = refusal(app) ?: attempt { start(app) }
        if (trouble != null) Log.w(TAG, "The agent is off: $trouble")
        return true
    }

    private fun start(app: Context) {
        val screen = AppScreen(app, ComposeViews.ifPresent(app))
        thread(name = TAG, isDaemon = true) {
            val trouble =
                attempt { listen("layout-delta.${Process.myPid()}.${app.packageName}".take(MAX_NAME), screen) }
            Log.w(TAG, "The agent has stopped: $trouble")
        }
    }

    private fun listen(name: String, screen: Screen) {
        val server = LocalServerSocket(name)
        while (true) {
            val socket = server.accept()
            thread(name = TAG, isDaemon = true) {
                attempt {
                    socket.use {
                        if (isAdb(it.peerCredentials.uid)) Conversation(screen).serve(it.inputStream, it.outputStream)
                    }
                }
            }
        }
    }

    override fun query(
        uri: Uri,
        columns: Array<String>?,
        where: String?,
        args: Array<String>?,
        order: String?,
    ): Cursor? = null

    override fun getType(uri: Uri): String? = null

    override fun insert(uri: Uri, values: ContentValues?): Uri? = null

    override fun delete(uri: Uri, where: String?, args: Array<String>?): Int = 0

    override fun update(uri: Uri, values: ContentValues?, where: String?, args: Array<String>?): Int = 0
}

/** Why the agent must not run in this app; null if it may. */
internal fun refusal(app: Context): String? = when {
    app.applicationInfo.flags and ApplicationInfo.FLAG_DEBUGGABLE == 0 -> "the app is not debuggable"
    Build.VERSION.SDK_INT < Build.VERSION_CODES.Q -> "it needs Android 10"
    else -> null
}

/** adbd runs as root or as the shell. Any other uid is an app, which must not read this one's screen. */
internal fun isAdb(uid: Int): Boolean = uid == Process.ROOT_UID || uid == Process.SHELL_UID
