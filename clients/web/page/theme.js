// Runs before the first paint, so that a chosen theme never flashes the other one.
try {
  document.documentElement.dataset.theme = JSON.parse(localStorage.getItem("theme") ?? '""');
} catch {
  // Storage is turned off, and the system's theme stands.
}
