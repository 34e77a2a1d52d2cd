// A page's line to its server: a WebSocket, which is opened again whenever it is lost.

import { startPage } from "./page.js";

const IDLE = 4000; // The server has let the page rest. It connects again when the visitor is back.
const ASK_AFTER = 3000; // Milliseconds of silence. A network cut closes no socket, so we ask.
const GIVE_UP_AFTER = 8000;
const RETRY_AFTER = 1500;
const LARGE = 10000; // Bytes.

let socket;
let heard;
let looked;
let page;
let path;

function connect() {
  if (socket) return;
  const address = new URL(path, location.href);
  address.protocol = address.protocol.replace("http", "ws");
  socket = new WebSocket(address);
  heard = Date.now();
  socket.onopen = page.arrived;
  socket.onmessage = ({ data }) => {
    heard = Date.now();
    if (data) page.hear(data);
  };
  socket.onclose = ({ code }) => drop(code);
}

function drop(code) {
  socket.onopen = socket.onmessage = socket.onclose = null;
  socket.close();
  socket = null;
  page.lost();
  if (code !== IDLE) setTimeout(connect, RETRY_AFTER);
}

function look() {
  // The timers of a tab in the background are slow, and that is no silence of the server's.
  if (Date.now() - looked > ASK_AFTER) heard = Date.now() - ASK_AFTER - 1;
  looked = Date.now();
  // A long match takes a while to send again.
  if (socket?.bufferedAmount > LARGE) heard = looked;
  if (socket && looked - heard > GIVE_UP_AFTER) drop();
  else if (socket?.readyState === WebSocket.OPEN && looked - heard > ASK_AFTER) socket.send("");
}

/** Start the page on the socket at that path. `keeper` is for `startPage`. */
export function openLine(socketPath, keeper) {
  page = startPage((text) => socket?.readyState === WebSocket.OPEN && socket.send(text), keeper);
  [path, looked] = [socketPath, Date.now()];
  setInterval(look, 1000);
  for (const sign of ["pointerdown", "keydown", "focus", "online"]) addEventListener(sign, connect);
  connect();
}
