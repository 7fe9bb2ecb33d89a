import { mount } from "svelte";
import App from "./App.svelte";
import { tauriHost } from "./ipc/tauri";
import Overlay from "./overlay/Overlay.svelte";
import "./theme.css";

// The mode is fixed at build time, so a production bundle holds none of the fake.
const host = import.meta.env.MODE === "fake" ? (await import("./fake/scenes")).hostFor(location.search) : tauriHost();

mount(location.hash === "#overlay" ? Overlay : App, { target: document.body, props: { host } });
