// Photographs the demo world while its shooter is holding fire.
//
//   node tests/ui/screenshot.js FILE
import { openPage, startBrowser, startDaemon } from "./rig.js";

const daemon = await startDaemon(["--demo"]);
const browser = await startBrowser();
try {
  const { page } = await openPage(browser, `${daemon.url}/`, {
    viewport: { width: 1440, height: 860 },
  });
  // The moment is taken when the friend is walking into the lane, with the log filled.
  await page.waitForFunction(() => {
    const text = (id) => document.getElementById(id).textContent;
    const isIt =
      text("banner-title").includes("is holding") &&
      text("banner-advice").includes("step") &&
      document.querySelectorAll("#events li").length > 12 &&
      parseFloat(text("gauge-name").split(":")[1]) < 0.1;
    if (isIt) document.getElementById("pause").click();
    return isIt;
  });
  await page.screenshot({ path: process.argv[2] });
} finally {
  await browser.close();
  await daemon.stop();
}
