import { Booking, Ship } from "@example/harbour-sdk";

export async function announce(client, name, arrival) {
  const { id } = await new Ship(client, { name }).create();
  return new Booking(client, { vesselId: id, arrival }).create();
}
