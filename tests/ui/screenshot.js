// Photographs the demo world while its shooter is holding fire.
//
//   node tests/ui/screenshot.js FILE
import { openPage, startBrowser, startDaemon, until } from "./rig.js";

/** Pauses the page as soon as the friend is walking into the lane, with the log filled. */
function pauseInTime() {
  const text = (id) => document.getElementById(id).textContent;
  const isTime = () =>
    text("banner-title").includes("is holding") &&
    /Wait (1.[6-9]|[2-9]).*step/.test(text("banner-advice")) &&
    parseFloat(text("gauge-name").split(":")[1]) < 0 &&
    document.querySelectorAll("#events li").length > 12;
  const observer = new MutationObserver(() => {
    if (!isTime()) return;
    observer.disconnect();
    document.getElementById("pause").click();
  });
  observer.observe(document.getElementById("facts"), { childList: true });
}

const daemon = await startDaemon(["--demo"]);
const browser = await startBrowser();
try {
  const { page } = await openPage(browser, `${daemon.url}/`, (blank) =>
    blank.setViewportSize({ width: 1440, height: 860 }),
  );
  await page.evaluate(pauseInTime);
  await until(() => page.getAttribute("#pause", "aria-pressed"), /true/);
  await page.screenshot({ path: process.argv[2] });
} finally {
  await browser.close();
  await daemon.stop();
}
