// Pictures and speech, in the story and in History.

import { element } from "./dom.js";
import { words } from "./translations.js";

export const isMedia = ({ style }) => style === "picture" || style === "audio";

export function setMedia({ words: text, style, link }) {
  // A link is spelled for terminals, with the server's idea of its own address. This page may have come by another.
  const src = new URL(link, location.href).pathname;
  return style === "picture"
    ? element("img", { src, alt: text.replace(link, "").replace(/[\s:：]+$/, "") })
    : element("audio", { src, controls: true, preload: "none", ariaLabel: words("voice") });
}
