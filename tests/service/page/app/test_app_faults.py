"""The app when the browser lets it down, or another worker gets in its way."""

import json
import sys

from tablelog.service.app.worker import Worker

# A file of 300 blocks, each filled with one figure. Once a reader has begun on it, its ends are changed and it grows.
READ_DURING_A_WRITE = """async () => {
  const { BLOCK_BYTES, openStorage } = await import("./app/storage.js");
  const [reader, writer, events] = [openStorage("trial"), openStorage("trial"), []];
  const change = (count, numbers, figure) => ({
    sizes: { "/f": count * BLOCK_BYTES },
    blocks: numbers.map((number) => ({ path: "/f", number, bytes: new Uint8Array(BLOCK_BYTES).fill(figure) })),
  });
  const first = await writer.write(0, change(300, [...Array(300).keys()], 1));
  const { getAll } = IDBObjectStore.prototype;
  let writing;
  IDBObjectStore.prototype.getAll = function (...given) {
    events.push("read");
    writing ??= writer.write(first, change(301, [0, 299, 300], 2)).finally(() => events.push("written"));
    return getAll.apply(this, given);
  };
  const { generation, sizes, copies, blocks } = await reader.read(0);
  const file = copies.get("/f").subarray(0, sizes["/f"]);
  for (const { number, bytes } of blocks) file.set(bytes, number * BLOCK_BYTES);
  return [generation === (await writing), events.at(-1), [...file.filter((_, at) => at % BLOCK_BYTES === 0)]];
}"""
READ_AFTER_A_DROP = """async () => {
  const storage = (await import("./app/storage.js")).openStorage("trial");
  const { transaction } = IDBDatabase.prototype;
  let connection;
  IDBDatabase.prototype.transaction = function (...given) {
    connection = this;
    return transaction.apply(this, given);
  };
  await storage.write(0, { sizes: { "/empty": 0 }, blocks: [] });
  connection.close();
  return (await storage.read(0)).sizes;
}"""


def without_the_app(device):
    """A page of the app's site in which nothing runs."""
    page = device.open("icon.svg", wait=False).page
    page.wait_for_load_state()
    return page


def test_a_write_does_not_wait_for_a_long_read_which_still_gets_one_generation_whole(device):
    is_newest, last_event, figures = without_the_app(device).evaluate(READ_DURING_A_WRITE)
    assert (is_newest, last_event, figures) == (True, "read", [2, *[1] * 298, 2, 2])


def test_a_connection_that_the_browser_has_dropped_is_made_again_unnoticed(device):
    assert without_the_app(device).evaluate(READ_AFTER_A_DROP) == {"/empty": 0}


def test_an_app_whose_webassembly_does_not_arrive_says_so(device, hosted):
    hosted.withheld = {"python/pyodide.asm.wasm"}
    phone = device.open(wait=False)
    phone.shows("tablelog could not start", "#cover")
    phone.shows("WebAssembly", "#cover")


def test_a_new_worker_outlives_news_of_a_playtest_that_it_did_not_start(tmp_path, monkeypatch):
    monkeypatch.setattr(sys, "meta_path", finders := list(sys.meta_path))
    worker = Worker(str(tmp_path), print)
    del finders[0]  # The worker's own, which would hide numpy.
    for name, fields in (("playtest_progressed", {"done": 1, "total": 2}), ("playtest_ended", {"problem": "Gone."})):
        assert worker.call(name, json.dumps(fields), None) == ("{}", None)
