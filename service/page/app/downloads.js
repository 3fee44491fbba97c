// With no server, a link to a file under api/ leads nowhere. The file is made by the worker, and saved from memory.

import { getFile } from "../base/api.js";
import { openDialog } from "../base/dialog.js";
import { h, problem } from "../base/dom.js";

const KEPT_MS = 60_000;

/** @param {Blob} file @param {string} name */
export function saveAs(file, name) {
  const href = URL.createObjectURL(file);
  h("a", { href, download: name }).click();
  setTimeout(() => URL.revokeObjectURL(href), KEPT_MS);
}

/** @param {HTMLAnchorElement} link */
async function download(link) {
  const [path = "", query] = (link.getAttribute("href") ?? "").slice("api/".length).split("?");
  link.setAttribute("aria-busy", "true");
  try {
    const { file, headers } = await getFile(path, Object.fromEntries(new URLSearchParams(query)), {});
    const name = decodeURIComponent(headers.get("Content-Disposition")?.split("''")[1] ?? "");
    saveAs(file, name);
  } catch (error) {
    openDialog("The file was not made").show(problem(error));
  } finally {
    link.removeAttribute("aria-busy");
  }
}

export function takeOverDownloads() {
  document.addEventListener("click", (event) => {
    const link = event.target instanceof Element && event.target.closest('a[href^="api/"]');
    if (!(link instanceof HTMLAnchorElement) || event.defaultPrevented) return;
    event.preventDefault();
    if (!link.hasAttribute("aria-busy")) download(link);
  });
}
