// The chat bubble. The chat itself is whybot's own page in a frame, where the host's styles and scripts cannot reach.
(() => {
  const script = document.currentScript;
  const home = new URL(".", script.src);
  const { label = "Ask why", theme = "" } = script.dataset;
  let token = script.dataset.token;
  let isReady = false;

  const sheet = new CSSStyleSheet();
  sheet.replaceSync(`
    :host { all: initial !important; }
    button, iframe { position: fixed; z-index: 2147483000; right: 16px; box-shadow: 0 4px 24px #0005; }
    button {
      bottom: 16px; min-height: 48px; padding: 0 22px; border: 2px solid #fff; border-radius: 24px;
      background: #1f5aa6; color: #fff; font: 600 16px system-ui, sans-serif; cursor: pointer;
    }
    button:focus-visible { outline: 3px solid #111; }
    iframe {
      bottom: 76px; width: 420px; height: min(700px, 100dvh - 92px); border: 0; border-radius: 12px;
      color-scheme: light dark;
    }
    @media (max-width: 480px), (max-height: 480px) {
      iframe { inset: 0; width: 100%; height: 100%; border-radius: 0; }
      [aria-expanded="true"] { visibility: hidden; }
    }
  `);

  const button = Object.assign(document.createElement("button"), { type: "button", textContent: label, hidden: true });
  const frame = Object.assign(document.createElement("iframe"), {
    title: label,
    hidden: true,
    src: `${home}?embedded`,
  });
  const host = document.createElement("whybot-chat");
  const root = host.attachShadow({ mode: "open" });
  root.adoptedStyleSheets = [sheet];
  root.append(button, frame);

  const tell = () => frame.contentWindow?.postMessage({ token, theme }, home.origin);

  function show(isOpen) {
    frame.hidden = !isOpen;
    button.ariaExpanded = String(isOpen);
    (isOpen ? frame : button).focus();
    if (isOpen && isReady) tell();
  }

  button.ariaExpanded = "false";
  button.addEventListener("click", () => show(frame.hidden));
  addEventListener("message", (event) => {
    if (event.source !== frame.contentWindow || event.origin !== home.origin) return;
    if (event.data === "close") return show(false);
    // The bubble appears only now, so a page that may not embed whybot shows nothing broken.
    [isReady, button.hidden] = [true, false];
    if (!frame.hidden) tell();
  });
  frame.addEventListener("load", () =>
    setTimeout(() => {
      if (button.hidden) console.error(`whybot did not load. Is ${location.origin} in WHYBOT_ORIGINS?`);
    }, 1000),
  );

  window.whybot = {
    open: () => show(true),
    close: () => show(false),
    setToken(next) {
      // Nothing of one person's may be left for the next, so the frame starts afresh.
      if (next !== token) [isReady, frame.src] = [false, frame.src];
      token = next;
    },
  };

  if (document.body) document.body.append(host);
  else addEventListener("DOMContentLoaded", () => document.body.append(host));
})();
