import { mount } from "svelte";
import App from "./App.svelte";
import { tauriHost } from "./ipc/tauri";
import Overlay from "./overlay/Overlay.svelte";
import { followPreferences } from "./settings/appearance";
import "./theme.css";

// The mode is fixed at build time, so a production bundle holds none of the fake.
const host = import.meta.env.MODE === "fake" ? (await import("./fake/scenes")).hostFor(location.search) : tauriHost();

followPreferences(host);
mount(location.hash === "#overlay" ? Overlay : App, { target: document.body, props: { host } });
