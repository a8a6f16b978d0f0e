// Makes Happy DOM behave as a browser does, for every test of the page.

// A browser reports a new selection later. Happy DOM does it in the middle of the editor's update.
document.addEventListener("selectionchange", (event) => event.stopImmediatePropagation());
