import { execFileSync } from "node:child_process";
import { chromium, firefox } from "playwright-core";
import { inject } from "vitest";

export const PAGE = new URL("../../playground/dist/index.html", import.meta.url).href;

/** "chromium" or "firefox". vitest.config.js runs each file once for each. */
export const BROWSER = inject("browser");

/** Firefox's driver cannot emulate a colour scheme. */
export const COLOR_SCHEMES = BROWSER === "chromium" ? ["light", "dark"] : ["light"];

/** Playwright's own preferences leave these on. The page opens from disk, so no name need ever be looked up. */
const FIREFOX_OFFLINE = {
  "app.normandy.enabled": false,
  "app.update.auto": false,
  "browser.region.network.url": "",
  "browser.region.update.enabled": false,
  "browser.topsites.contile.enabled": false,
  "dom.push.connection.enabled": false,
  "extensions.blocklist.enabled": false,
  "extensions.systemAddon.update.enabled": false,
  "network.captive-portal-service.enabled": false,
  "network.dns.disabled": true,
  "network.proxy.type": 0,
  "network.trr.mode": 5,
  "services.settings.server": "data:,#remote-settings-dummy/v1",
  "toolkit.telemetry.server": "",
  "toolkit.telemetry.unified": false,
};

const onPath = (program) => execFileSync("which", [program], { encoding: "utf8" }).trim();

const LAUNCHERS = {
  chromium: (options) =>
    chromium.launch({
      ...options,
      executablePath: process.env.CHROMIUM ?? onPath("chromium"),
      args: [
        "--disable-gpu",
        "--disable-quic",
        "--disable-background-networking",
        "--disable-component-update",
        "--disable-sync",
      ],
    }),
  firefox: (options) =>
    firefox.launch({
      ...options,
      // This channel speaks WebDriver BiDi, so it needs no build of Playwright's own. Since 1.65 it sends a
      // command that Firefox 153 lacks, `emulation.setMediaFeaturesOverride`, so package.json pins playwright-core.
      channel: "moz-firefox",
      executablePath: process.env.FIREFOX ?? onPath("firefox-esr"),
      // Without this, a released Firefox ignores `services.settings.server`.
      env: { ...process.env, MOZ_REMOTE_SETTINGS_DEVTOOLS: "1" },
      firefoxUserPrefs: {
        ...FIREFOX_OFFLINE,
        "dom.events.testing.asyncClipboard": true,
        // Starting processes for each tab would take longer than most tests.
        "dom.ipc.keepProcessesAlive.file": 1,
        "dom.ipc.keepProcessesAlive.web": 1,
        "dom.ipc.processCount": 1,
        "dom.ipc.processPrelaunch.enabled": false,
        "fission.autostart": false,
      },
    }),
};

/** Starts the browser that CHROMIUM or FIREFOX names, or the one on PATH. */
export const launch = (options) => LAUNCHERS[BROWSER](options);
