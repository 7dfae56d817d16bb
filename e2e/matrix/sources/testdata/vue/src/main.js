import { createApp } from "vue";
import { createRouter, createWebHistory } from "vue-router";
import App from "./App.vue";
import "./app.css";

const router = createRouter({ history: createWebHistory(), routes: [{ path: "/", component: App }] });
createApp(App).use(router).mount("#root");
