// The name by which games/importing.js opens a dialog. Everything else imports dialog.js.

export { openDialog as sheet } from "./dialog.js";
