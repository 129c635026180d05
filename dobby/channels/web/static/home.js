import "./board.js";
import "./composer.js";
