// Asks for text in the page's own box, so that a phone offers its own keyboard, Copy and Paste.

/** Resolves to a line of text, which is empty if the player skips, or to null if they cancel. */
export function ask(...words) {
  return show("input", ...words);
}

/** The same for any number of lines. Pasting is answer enough. */
export function askForLines(title, text, remark) {
  const field = document.querySelector("dialog textarea");
  field.oninput = ({ inputType }) =>
    inputType === "insertFromPaste" && field.closest("dialog").close("ok");
  const answer = show("textarea", title, text, remark);
  field.select();
  return answer;
}

function show(kind, title, text, problem, skipLabel = "") {
  const dialog = document.querySelector("dialog");
  const [heading, remark, ok, skip, cancel] = dialog.querySelectorAll("h2, p, button");
  [ok.textContent, cancel.textContent] = [sentence("OK"), sentence("Cancel")];
  Object.assign(skip, { textContent: skipLabel, hidden: !skipLabel });
  const field = dialog.querySelector(kind);
  for (const each of dialog.querySelectorAll("input, textarea")) each.hidden = each !== field;
  [heading.textContent, field.value, remark.textContent] = [title, text, problem];
  dialog.returnValue = "";
  skip.onclick = () => (field.value = "");
  cancel.onclick = () => dialog.close();
  dialog.showModal();
  return new Promise((resolve) => {
    dialog.onclose = () => resolve(dialog.returnValue ? field.value : null);
  });
}
