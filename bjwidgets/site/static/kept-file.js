// Keeps the journal, a SQLite file in Python's memory, in the browser's IndexedDB.
//
// Work is done inside a transaction, on the file as last stored. The browser runs one such
// transaction at a time over all its tabs, so they take turns as kernels do at a file on disk.

const DATABASE = "bjwidgets";
const STORE = "files";
const COUNTER_AT = 24; // where a SQLite file counts its commits

// Turns one of IndexedDB's requests into a promise.
function answerTo(request) {
  return new Promise((resolve, reject) => {
    request.onsuccess = () => resolve(request.result);
    request.onerror = () => reject(request.error);
  });
}

function openDatabase() {
  const request = indexedDB.open(DATABASE, 1);
  request.onupgradeneeded = () => request.result.createObjectStore(STORE);
  return answerTo(request);
}

function commitsOf(bytes) {
  return new DataView(bytes.buffer, bytes.byteOffset).getUint32(COUNTER_AT);
}

export class KeptFile {
  #database = null;
  #store = null; // while a transaction can still be written to
  #stamp; // names the stored copy that this one is, or comes from
  #keptCommits = 0; // the file's count of commits when it was last stored or taken up
  #triedCommits = 0; // and when `keepChanges` last saw it
  #turn = Promise.resolve(); // settles when all the work so far is done
  #written = null; // settles when the last write is over
  #otherTabs = new BroadcastChannel(DATABASE);

  // `files` is Python's file system, and `path` is the journal's place in it.
  // `report` hears "full" or "blocked" if the file cannot be kept, and "" when it can again.
  constructor(files, path, report) {
    this.files = files;
    this.path = path;
    this.report = report;
    // Even a turn with no work takes up what the other tab has stored.
    this.#otherTabs.onmessage = () => this.use(() => {});
  }

  // Does some work on the latest copy, after any earlier work, and keeps what it changes.
  use(work) {
    this.#turn = this.#turn.then(() => this.#useNow(work)).catch(console.error);
  }

  // Stores any new commits: at once if a transaction is open, or else in a turn of its own.
  keepChanges() {
    if (this.#commits === this.#triedCommits) return;
    this.#triedCommits = this.#commits;
    if (this.#store && this.#hasChanges) this.#keep();
    else this.use(() => {});
  }

  async #useNow(work) {
    await this.#begin().catch((error) => this.#fail(error));
    try {
      work();
    } finally {
      if (this.#store && this.#hasChanges) this.#keep();
      this.#store = null;
    }
    await this.#written;
  }

  // Opens a transaction, and takes up the stored copy if another tab has changed it.
  async #begin() {
    this.#database ??= await openDatabase();
    const store = this.#database.transaction(STORE, "readwrite").objectStore(STORE);
    const stamp = await answerTo(store.get("stamp"));
    if (stamp === undefined)
      this.#keptCommits = 0; // nothing yet, or the site's data was cleared
    else if (stamp !== this.#stamp) this.#takeUp(await answerTo(store.get("journal")));
    this.#store = store;
    this.#stamp = stamp;
  }

  #takeUp(bytes) {
    // SQLite follows a later copy of its own file. Any other must be a new file, to which the
    // journal then adds the moves that it lacks.
    const isOther = this.#hasChanges || commitsOf(bytes) <= this.#commits;
    if (isOther && this.#commits) this.files.unlink(this.path);
    this.files.mkdirTree(this.path.slice(0, this.path.lastIndexOf("/")));
    this.files.writeFile(this.path, bytes);
    this.#keptCommits = this.#commits;
  }

  // Writes the file under a new stamp, which ends the transaction.
  #keep() {
    const store = this.#store;
    const stamp = Math.random();
    const commits = this.#commits;
    this.#store = null;
    this.#written = new Promise((resolve, reject) => {
      store.transaction.oncomplete = resolve;
      store.transaction.onabort = () => reject(store.transaction.error);
      store.put(this.files.readFile(this.path), "journal");
      store.put(stamp, "stamp");
      store.transaction.commit();
    }).then(
      () => {
        this.#stamp = stamp;
        this.#keptCommits = commits;
        this.#otherTabs.postMessage(null);
        this.report("");
      },
      (error) => this.#fail(error),
    );
  }

  #fail(error) {
    this.#database = null;
    const isFull = error?.name === "QuotaExceededError";
    this.report(isFull ? "full" : "blocked");
  }

  get #hasChanges() {
    return this.#commits !== this.#keptCommits;
  }

  get #commits() {
    if (!this.files.analyzePath(this.path).exists) return 0;
    const file = this.files.open(this.path, "r");
    const header = new Uint8Array(COUNTER_AT + Uint32Array.BYTES_PER_ELEMENT);
    this.files.read(file, header, 0, header.length, 0);
    this.files.close(file);
    return commitsOf(header);
  }
}
