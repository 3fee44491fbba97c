// Handing a file or a link to the user: through the share sheet where the browser has one.

import { saveAs } from "./downloads.js";

/** "unable" covers a browser with no sheet, and one that will not share this kind of file, as Chrome will not a log.
 * @param {ShareData} data @returns {Promise<"shared" | "cancelled" | "unable">} */
export async function share(data) {
  if (!navigator.canShare?.(data)) return "unable";
  try {
    await navigator.share(data);
    return "shared";
  } catch (error) {
    // The state is invalid while an earlier sheet is still open.
    return ["AbortError", "InvalidStateError"].includes(/** @type {Error} */ (error).name) ? "cancelled" : "unable";
  }
}

/** @param {File} file @returns {Promise<"shared" | "cancelled" | "downloaded">} */
export async function shareOrDownload(file) {
  const outcome = await share({ files: [file] });
  if (outcome !== "unable") return outcome;
  saveAs(file, file.name);
  return "downloaded";
}
