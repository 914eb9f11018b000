// The games that have been played. They stay in the browser's storage until they are removed.

const finished = (request) => new Promise((resolve, reject) => {
  request.onsuccess = () => resolve(request.result);
  request.onerror = () => reject(request.error);
});

class ReplayList {
  #entries = new Map();
  #database = null;
  isStored = true;

  // Games go by their scenario's name, so that they outlast a change to it.
  async open(scenarioName) {
    this.name = scenarioName;
    try {
      const request = indexedDB.open("fpssim");
      request.onupgradeneeded = () => request.result.createObjectStore("games", {keyPath: "id"});
      this.#database = await finished(request);
      for (const entry of await finished(this.#database.transaction("games").objectStore("games").getAll())) {
        if (entry.scenario === this.name) this.#entries.set(entry.id, entry);
      }
    } catch {
      this.#warn();
    }
    byId("save-all").onclick = () => this.#saveAll();
    this.#show();
  }

  get hasUnsaved() {
    return [...this.#entries.values()].some((entry) => !entry.isSaved);
  }

  // A game that goes on is stored in case the page dies, but is not listed yet.
  keep(game) {
    if (game.info.tick === 0 || this.#entries.has(game.id)) return;
    const entry = {id: game.id, scenario: this.name, player: game.player, seed: String(game.seed),
                   seconds: game.info.time, outcome: game.outcome(), replay: new Blob([game.replay()])};
    this.#change((store) => store.put(entry));
    if (!game.isOver) return;
    this.#entries.set(entry.id, entry);
    this.#show();
  }

  save(id) {
    const entry = this.#entries.get(id);
    const url = URL.createObjectURL(entry.replay);
    const stem = `${entry.scenario}-${entry.player}-${entry.seed}`.replace(/[^\p{L}\p{N}_.-]+/gu, "_");
    element("a", {href: url, download: `${stem}.fpsr`}).click();
    setTimeout(() => URL.revokeObjectURL(url), 60_000);
    entry.isSaved = true;
    this.#change((store) => store.put(entry));
    this.#show();
  }

  async #saveAll() {
    for (const entry of this.#entries.values()) {
      if (entry.isSaved) continue;
      this.save(entry.id);
      // Chromium drops downloads beyond ten a second.
      await new Promise((resolve) => setTimeout(resolve, 200));
    }
  }

  #remove(entry) {
    if (!entry.isSaved && !confirm("This game has not been saved. Remove it?")) return;
    this.#entries.delete(entry.id);
    this.#change((store) => store.delete(entry.id));
    this.#show();
  }

  #change(act) {
    try {
      const transaction = this.#database.transaction("games", "readwrite");
      transaction.onabort = () => this.#warn();
      act(transaction.objectStore("games"));
      // At once, since the page may be closing.
      transaction.commit();
    } catch {
      this.#warn();
    }
  }

  #warn() {
    this.isStored = false;
    byId("unstored").hidden = false;
  }

  #show() {
    const rows = [...this.#entries.values()].reverse().map((entry) => element("li", {},
      element("span", {}, `${entry.outcome}, ${clockText(entry.seconds)}, ${entry.player}, seed ${entry.seed}`),
      element("button", {onclick: () => this.save(entry.id)}, entry.isSaved ? "Save again" : "Save"),
      element("button", {onclick: () => this.#remove(entry)}, "Remove")));
    byId("games").replaceChildren(...rows);
    byId("replays").hidden = rows.length === 0;
    byId("save-all").disabled = !this.hasUnsaved;
  }
}
