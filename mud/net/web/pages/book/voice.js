// Recordings play one after another, never over each other.

const waiting = [];

export function playVoice(audio) {
  if (waiting.push(audio) === 1) playNext();
}

async function playNext() {
  while (waiting.length) {
    const [audio] = waiting;
    await new Promise((resolve) => {
      audio.onpause = audio.onerror = resolve; // Reaching the end is a pause too.
      audio.play().catch(resolve); // A browser may refuse until the player has touched the page. The controls remain.
    });
    waiting.shift();
  }
}
