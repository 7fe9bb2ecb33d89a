import { mount } from "svelte";
import App from "./App.svelte";
import { tauriHost } from "./ipc/tauri";
import Overlay from "./overlay/Overlay.svelte";
import { followPreferences } from "./settings/appearance";
import "./theme.css";

// It loads while the tray app is asked what to show, since a key may already be waiting for it.
if (location.hash === "#prompt") void import("./prompt/PromptWindow.svelte");

// The mode is fixed at build time, so a production bundle holds none of the fake.
const host = import.meta.env.MODE === "fake" ? (await import("./fake/scenes")).hostFor(location.search) : tauriHost();

followPreferences(host);
mount(location.hash === "#overlay" ? Overlay : App, { target: document.body, props: { host } });
