// Calls to the app's route. Each carries all that it needs, so any replica can answer it.
const RETRY_MS = 1000;
const AWAY = [502, 503, 504]; // A proxy's words for a server that is restarting.
const owner = crypto.getRandomValues(new Uint32Array(4)).join("-");

export class Refused extends Error {}

// Keeps trying while the server cannot be reached, and tells `onAway` whether that is so.
export async function call(name, body, onAway, signal) {
  const request = {
    method: "POST",
    headers: { "Content-Type": "application/json" },
    body: JSON.stringify({ owner, ...body }),
    signal,
  };
  for (;;) {
    try {
      const reply = await fetch(new URL(name, import.meta.url), request);
      if (reply.status === 409) continue; // A call that was given up arrived late, and overtook it.
      if (reply.status === 413) throw new Refused("That is more than the server accepts.");
      if (!AWAY.includes(reply.status)) {
        onAway(false);
        if (!reply.ok) throw new Refused(await reply.text());
        return await (name === "download" ? reply.blob() : reply.json());
      }
    } catch (error) {
      if (!(error instanceof TypeError)) throw error; // A TypeError is a lost connection.
    }
    onAway(true);
    await new Promise((resume) => setTimeout(resume, RETRY_MS));
  }
}
