// What a Launcher can run. The includer defines MOTE_FOR_EACH and MOTE_REDUCE, which name its own templates.

template void Launcher::MOTE_FOR_EACH(std::uint32_t, const CountPoints&);
template void Launcher::MOTE_FOR_EACH(std::uint32_t, const PlacePoints&);
template void Launcher::MOTE_FOR_EACH(std::uint32_t, const MoveSpheres<Tier::plain>&);
template void Launcher::MOTE_FOR_EACH(std::uint32_t, const MoveSpheres<Tier::full>&);
template void Launcher::MOTE_FOR_EACH(std::uint32_t, const Enrol&);
template void Launcher::MOTE_FOR_EACH(std::uint32_t, const TakeCensus&);
template void Launcher::MOTE_FOR_EACH(std::uint32_t, const ToSlots&);
template Survey Launcher::MOTE_REDUCE(std::uint32_t, const SurveySpheres&);
