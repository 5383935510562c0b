// Browsers start no workers for a page that was opened as a file, so there the search runs in a hidden frame.
// The theme fetches a script for this from a CDN unless `polyfills` names one with "iframe-worker" in it.
if (location.protocol === "file:") {
  window.Worker = class extends EventTarget {
    #ready;

    constructor(url) {
      super();
      const frame = Object.assign(document.createElement("iframe"), { hidden: true });
      const scope = document.body.appendChild(frame).contentWindow;
      scope.postMessage = (data) => this.dispatchEvent(new MessageEvent("message", { data }));
      this.#ready = new Promise((resolve) => {
        const script = Object.assign(document.createElement("script"), { src: url, onload: () => resolve(scope) });
        scope.document.head.append(script);
      });
    }

    async postMessage(data) {
      (await this.#ready).dispatchEvent(new MessageEvent("message", { data }));
    }
  };
}
