import { Resource } from "./resource.js";

/** A berth, reserved for a span of time. */
export class Booking extends Resource {
  constructor(client, args) {
    const inputs = {};
    inputs.berthId = args?.berthId;
    inputs.vesselId = args?.vesselId;
    inputs.arrival = args?.arrival;
    inputs.departure = args?.departure;
    inputs.agent = args?.agent;
    inputs.purpose = args?.purpose;
    inputs.crewCount = args?.crewCount;
    inputs.reference = args?.reference;
    inputs.remarks = args?.remarks;
    super(client, "bookings", inputs);
  }
}
