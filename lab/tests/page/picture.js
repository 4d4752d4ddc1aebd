// Takes the README's picture of the page. Run it after a change to the page: node picture.js
import { writeFileSync } from "node:fs";
import { crc32 } from "node:zlib";

import { PICTURE, launch, press, stampOf, visit, writePage } from "./browser.js";

/** A PNG text chunk, which lets a test tell which page the picture shows. */
function comment(text) {
  const chunk = Buffer.from(`....tEXtComment\0${text}....`, "latin1");
  chunk.writeUInt32BE(chunk.length - 12);
  chunk.writeUInt32BE(crc32(chunk.subarray(4, -4)), chunk.length - 4);
  return chunk;
}

const [browser, file] = [await launch(), writePage("picture")];
await visit(browser, file, "game=nim", { viewport: { width: 1120, height: 640 } }, async (page) => {
  await press(page, "Hint");
  const png = await page.screenshot({ animations: "disabled", fullPage: true });
  // The last 12 bytes are the closing chunk.
  writeFileSync(PICTURE, Buffer.concat([png.subarray(0, -12), comment(stampOf(file)), png.subarray(-12)]));
});
await browser.close();
