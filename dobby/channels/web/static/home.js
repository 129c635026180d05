import "./board.js";
import "./composer.js";
import "./countdowns.js";
