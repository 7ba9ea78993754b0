export { Berth } from "./berth.js";
export { Booking } from "./booking.js";
export { Cargo } from "./cargo.js";
export { Crane } from "./crane.js";
export { Invoice } from "./invoice.js";
export { Pilot } from "./pilot.js";
export { Token } from "./token.js";
export { Vessel, Vessel as Ship } from "./vessel.js";
export { Webhook } from "./webhook.js";
