/** Reads and edits Compose. It knows nothing of Android, and is loaded only in an app that has Compose. */
package dev.layoutdelta.agent.compose

import dev.layoutdelta.agent.SourceFile

/** What the Compose compiler recorded of one group, such as `C(Price)P(1)11@204L9,*14@260L31:Plan.kt#8q3zr`. */
internal class SourceInfo(
    val isCall: Boolean,
    val name: String?,
    val file: SourceFile?,
    private val lines: List<Int>,
    /** Where the lines start again, when the group is a loop; else -1. */
    private val loop: Int,
) {
    /** The line, from 1, of the nth call that the group makes; 0 if it is not known. */
    fun lineOf(n: Int): Int = when {
        n < lines.size -> lines[n]
        loop >= 0 -> lines[loop + (n - loop) % (lines.size - loop)]
        else -> 0
    }.coerceAtLeast(0)

    companion object {
        private val FORM = Regex("""(CC?)?(?:\(([^)]*)\))?(?:[A-Z]\([^)]*\))*+([^:]*)(?::([^#]*)(?:#(\w+))?)?""")

        fun parse(text: String): SourceInfo? {
            val (call, name, places, file, hash) = FORM.matchEntire(text)?.destructured ?: return null
            val locations = if (places.isEmpty()) emptyList() else places.split(',')
            return SourceInfo(
                isCall = call.isNotEmpty(),
                name = name.ifEmpty { null },
                file = if (file.isEmpty()) null else SourceFile(file, hash.toIntOrNull(36) ?: -1),
                lines = locations.map { it.removePrefix("*").substringBefore('@').toIntOrNull()?.inc() ?: 0 },
                loop = locations.indexOfFirst { it.startsWith('*') },
            )
        }
    }
}
