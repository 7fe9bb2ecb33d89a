import { mount } from "svelte";
import App from "./App.svelte";
import { tauriHost } from "./ipc/tauri";
import "./theme.css";

// The mode is fixed at build time, so a production bundle holds none of the fake.
const host = import.meta.env.MODE === "fake" ? (await import("./fake/scenes")).hostFor(location.search) : tauriHost();

mount(App, { target: document.body, props: { host } });
