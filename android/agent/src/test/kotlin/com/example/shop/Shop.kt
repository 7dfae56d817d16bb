/** An app that knows nothing of Layout Delta. */
package com.example.shop

import androidx.compose.foundation.background
import androidx.compose.foundation.layout.Box
import androidx.compose.foundation.layout.Column
import androidx.compose.foundation.layout.Row
import androidx.compose.foundation.layout.fillMaxWidth
import androidx.compose.foundation.layout.height
import androidx.compose.foundation.layout.offset
import androidx.compose.foundation.layout.padding
import androidx.compose.foundation.layout.size
import androidx.compose.foundation.lazy.LazyColumn
import androidx.compose.foundation.lazy.LazyListState
import androidx.compose.foundation.text.BasicTextField
import androidx.compose.material.Button
import androidx.compose.material.Scaffold
import androidx.compose.material.Text
import androidx.compose.runtime.Composable
import androidx.compose.runtime.getValue
import androidx.compose.runtime.mutableStateOf
import androidx.compose.runtime.setValue
import androidx.compose.ui.Modifier
import androidx.compose.ui.graphics.Color
import androidx.compose.ui.platform.testTag
import androidx.compose.ui.text.input.PasswordVisualTransformation
import androidx.compose.ui.unit.IntOffset
import androidx.compose.ui.unit.dp
import androidx.compose.ui.window.Popup

class ShopState(val priceGap: Int = 0) {
    var priceColor by mutableStateOf(Color.Red)
    var menuOpen by mutableStateOf(false)
    val list = LazyListState()
}

@Composable
fun Shop(state: ShopState) {
    Scaffold {
        Column(Modifier.padding(20.dp)) {
            Text("Pro plan", Modifier.height(30.dp))
            PriceTag(state)
            Box(Modifier.offset(x = 150.dp).size(40.dp).background(Color.Blue).testTag("badge"))
            Button(onClick = { state.menuOpen = true }) {
                Text("Buy")
            }
            BasicTextField("hunter2", {
            }, Modifier.testTag("pin"), visualTransformation = PasswordVisualTransformation())
            LazyColumn(Modifier.height(120.dp).fillMaxWidth(), state.list) {
                items(50) { Text("Row $it", Modifier.height(40.dp)) }
            }
        }
        if (state.menuOpen) {
            Popup(offset = IntOffset(400, 100)) {
                Box(Modifier.size(60.dp).background(Color.Green).testTag("menu"))
            }
        }
    }
}

@Composable
fun PriceTag(state: ShopState) {
    val look = Modifier.padding(top = state.priceGap.dp).background(state.priceColor).size(120.dp, 40.dp).padding(8.dp)
    Box(look.testTag("price")) {
        Text("$49")
    }
}

/** 1,000 layout nodes, of which 900 are texts. */
@Composable
fun Catalogue() {
    Column {
        repeat(100) { row ->
            Row(Modifier.height(6.dp).padding(horizontal = 2.dp)) {
                repeat(9) { Text("$row.$it", Modifier.padding(1.dp)) }
            }
        }
    }
}
