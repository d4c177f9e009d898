// Steps through each game of the page by its buttons, its moves or the arrow keys.
for (const viewer of document.querySelectorAll(".viewer")) {
  const squares = [...viewer.querySelectorAll("[data-square]")];
  const start = squares.map((square) => square.lastElementChild.getAttribute("href"));
  const list = viewer.querySelector(".moves");
  const moves = [...list.querySelectorAll("button")];
  const changes = moves.map((move) => new Map(move.dataset.changes.split(" ").map((change) => change.split(":"))));
  const hands = viewer.querySelector(".hands");
  const startingHands = hands?.textContent;
  let shown = 0;

  const show = (ply) => {
    shown = Math.max(0, Math.min(moves.length, ply));
    squares.forEach((square, index) => {
      const number = square.dataset.square;
      const last = changes.slice(0, shown).findLast((change) => change.has(number));
      const piece = last ? `#${viewer.dataset.pieces}-${last.get(number)}` : start[index];
      square.lastElementChild.setAttribute("href", piece);
      square.classList.toggle("changed", shown > 0 && changes[shown - 1].has(number));
    });
    for (const [index, move] of moves.entries()) move.classList.toggle("current", index === shown - 1);
    list.scrollTop = (moves[shown - 1]?.offsetTop ?? 0) - list.clientHeight / 2;
    if (hands) hands.textContent = moves[shown - 1]?.dataset.hands ?? startingHands;
  };

  for (const [index, move] of moves.entries()) move.addEventListener("click", () => show(index + 1));
  for (const button of viewer.querySelectorAll("[data-by]")) {
    button.addEventListener("click", () => show(shown + Number(button.dataset.by)));
  }
  viewer.addEventListener("keydown", (event) => {
    const by = { ArrowLeft: -1, ArrowRight: 1, Home: -Infinity, End: Infinity }[event.key];
    if (by) {
      event.preventDefault();
      show(shown + by);
    }
  });
}
