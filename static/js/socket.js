// The socket that htmx is given. It replaces its connection whenever that closes, or dies without saying so.
(() => {
  const PING = "ping"; // these three are in games/live/consumer.py
  const PONG = "pong";
  const OVER_A_LIMIT = 4429;
  const QUIET_MS = 5000;
  const ANSWER_MS = 4000;
  const QUICK_ANSWER_MS = 1500;
  const HANDSHAKE_MS = 8000;
  const IN_LINE_MS = 22000; // after a restart a crowd is served in turn: spadesite/middleware/crowds.py
  const STEADY_MS = 10000;

  // Firefox delays each handshake after one that failed, by up to a minute. It does no such thing to HTTP.
  async function isSiteDown() {
    const signal = AbortSignal.timeout(QUICK_ANSWER_MS);
    try {
      return (await fetch("/up", { method: "HEAD", cache: "no-store", signal })).status >= 500;
    } catch {
      return !signal.aborted; // silence proves nothing: the request may have gone down a dead connection
    }
  }

  class SteadySocket extends EventTarget {
    OPEN = WebSocket.OPEN;
    #url;
    #socket = null;
    #attempt = new AbortController();
    #lifetime = new AbortController();
    #timer; // whatever is to happen next if nothing is heard
    #tries = 0;
    #openedAt = null;
    #heardAt = 0; // by the wall clock, which unlike the timers runs on while a phone sleeps
    #mustAskFirst = false;

    constructor(url) {
      super();
      this.#url = url;
      const { signal } = this.#lifetime;
      addEventListener("online", () => this.#replace(), { signal });
      document.addEventListener("visibilitychange", () => document.hidden || this.#check(), { signal });
      this.#connect();
    }

    get readyState() {
      return this.#openedAt ? this.#socket.readyState : WebSocket.CLOSED;
    }

    send(message) {
      this.#socket.send(message);
    }

    close() {
      this.#lifetime.abort();
      this.#abandon();
    }

    async #connect() {
      const { signal } = (this.#attempt = new AbortController());
      this.#heardAt = Date.now();
      const isDown = this.#mustAskFirst && (await isSiteDown());
      if (signal.aborted) return;
      if (isDown) return this.#retry();
      this.#mustAskFirst = true;
      this.#socket = new WebSocket(this.#url);
      this.#socket.addEventListener("open", () => this.#accepted(), { signal });
      this.#socket.addEventListener("message", ({ data }) => this.#heard(data), { signal });
      this.#socket.addEventListener("close", ({ code }) => this.#lost(code), { signal });
      this.#after(HANDSHAKE_MS, () => this.#lost());
    }

    #accepted() {
      this.#mustAskFirst = false;
      this.#after(IN_LINE_MS, () => this.#lost());
    }

    // It counts as open once the site has spoken, for the site also accepts a socket just to say "try again".
    #heard(data) {
      this.#heardAt = Date.now();
      this.#after(QUIET_MS, () => this.#ping(ANSWER_MS));
      if (!this.#openedAt) {
        this.#openedAt = this.#heardAt;
        this.onopen(new Event("open"));
      }
      if (data !== PONG) this.dispatchEvent(new MessageEvent("message", { data }));
    }

    #ping(patience) {
      this.send(PING);
      this.#after(patience, () => this.#lost());
    }

    #check() {
      const hasSlept = Date.now() - this.#heardAt > QUIET_MS + ANSWER_MS;
      if (hasSlept || !this.#socket) this.#replace();
      else if (this.#openedAt) this.#ping(QUICK_ANSWER_MS);
    }

    #replace() {
      this.#lost();
      this.#mustAskFirst = false; // the question could go down a connection that died with the socket
      clearTimeout(this.#timer);
      this.#connect();
    }

    // `closedWith` is undefined for a connection that was given up on. With a `code`, htmx would reconnect as well.
    #lost(closedWith) {
      // One that opens only to be closed again must not start the pauses afresh.
      if (this.#openedAt && Date.now() - this.#openedAt > STEADY_MS) this.#tries = 0;
      this.#abandon();
      this.#retry(closedWith);
      this.onclose({ closedWith });
    }

    // The jitter keeps a restarted server from meeting every page at once.
    #retry(closedWith) {
      const longest = closedWith === OVER_A_LIMIT ? 30000 : Math.min(4000, 250 * 2 ** this.#tries++);
      this.#after(longest * (0.5 + Math.random() / 2), () => this.#connect());
    }

    // A dead connection's close event would take a minute to come, so nothing waits for it.
    #abandon() {
      clearTimeout(this.#timer);
      this.#attempt.abort();
      this.#socket?.close();
      this.#socket = this.#openedAt = null;
    }

    #after(milliseconds, act) {
      clearTimeout(this.#timer);
      this.#timer = setTimeout(act, milliseconds);
    }
  }

  htmx.createWebSocket = (url) => new SteadySocket(url);
})();
