// This takes the place of the game's own pause.js.

const away = document.getElementById("away");

setInterval(() => away?.replaceChildren(String(Math.round(performance.now() / 1000))), 1000);
