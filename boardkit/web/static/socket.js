// The carrier of `boardkit app`.

import { openLine } from "./line.js";

openLine("socket");
