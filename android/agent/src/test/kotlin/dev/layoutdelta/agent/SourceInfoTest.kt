package dev.layoutdelta.agent

import dev.layoutdelta.agent.compose.SourceInfo
import org.junit.Assert.assertEquals
import org.junit.Assert.assertTrue
import org.junit.Test
import kotlin.random.Random

class SourceInfoTest {
    @Test
    fun `source information is read in its old and new forms`() {
        val info = checkNotNull(SourceInfo.parse("CC(Plan)N(a,b:c#ui.unit.Dp)X(9)4@10L2,*7@30L4,8@50:Plan.kt#z"))
        assertEquals("Plan", info.name)
        assertEquals(SourceFile("Plan.kt", 35), info.file)
        assertEquals(listOf(5, 8, 9, 8, 9), List(5, info::lineOf))
        val block = checkNotNull(SourceInfo.parse("11@200L9"))
        assertEquals(listOf(false, null, 12, 0), listOf(block.isCall, block.file, block.lineOf(0), block.lineOf(1)))
    }

    @Test
    fun `no text makes the reader throw or give a line below zero`() {
        val pieces = "C CC ( ) P(1) Plan * , @ L 7 - 2147483647 : Plan.kt # z".split(' ')
        val random = Random(1)
        val texts = List(100_000) { List(random.nextInt(12)) { pieces.random(random) }.joinToString("") }
        for (text in texts + ("C" + "P(1)".repeat(20_000))) {
            val info = SourceInfo.parse(text) ?: continue
            assertTrue(text, List(9, info::lineOf).all { it >= 0 })
        }
    }
}
