// What belongs to this screen: its room, and on a shared one, who is speaking.

const ROOM = "dobby-room";
const SPEAKER_LASTS = 120_000; // The next person to walk up is somebody else.
const [room, speaker] = ["room", "speaker"].map((id) => document.getElementById(id));

export const ownRoom = () => room?.value || null;

export function watchScreen() {
  if (room) {
    room.value = localStorage.getItem(ROOM) ?? "";
    if (room.selectedIndex < 0) room.value = "";
    room.addEventListener("change", () => localStorage.setItem(ROOM, room.value));
  }
  if (!speaker) return;
  let timer;
  for (const type of ["click", "input"]) {
    document.addEventListener(type, () => {
      clearTimeout(timer);
      timer = setTimeout(() => (speaker.value = ""), SPEAKER_LASTS);
    });
  }
}
