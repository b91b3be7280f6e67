// Browsers play no sound until someone has touched the page; the desk's button asks for that touch.

const TONES = { rising: [523, 659, 784], falling: [440, 330, 220] };
const audio = new AudioContext();
const button = document.getElementById("sound");

function offerButton() {
  if (button) button.hidden = audio.state === "running";
}

export function chime(tune) {
  if (audio.state !== "running") return;
  TONES[tune].forEach((frequency, number) => {
    const start = audio.currentTime + number * 0.25;
    const tone = new OscillatorNode(audio, { frequency });
    const volume = new GainNode(audio, { gain: 0.3 });
    volume.gain.setTargetAtTime(0, start, 0.15);
    tone.connect(volume).connect(audio.destination);
    tone.start(start);
    tone.stop(start + 0.8);
  });
}

audio.onstatechange = offerButton;
offerButton();
for (const touch of ["click", "keydown"]) document.addEventListener(touch, () => audio.resume());
button?.addEventListener("click", () => audio.resume().then(() => chime("rising")));
