//! The Machines page of the settings.

use loopbell_tests::wait::wait_on;

use super::Scene;
use crate::world::MAIN;

impl Scene<'_> {
    pub(super) fn the_settings_add_a_host_give_its_fix_and_remove_it(&self) {
        let desktop = self.world.desktop();
        self.world.loopbell.ok(&["show", "settings"]);
        let window = desktop.window(MAIN);
        window.click("Machines");
        window.shows("Connected, ");
        window.has_the_focus();
        window.click("New entry in: SSH hosts");
        wait_on("the box to have the focus", || window.texts("input:focus"), |focused| !focused.is_empty());
        desktop.type_text("stranger");
        desktop.press("Return");
        window.shows("is not known yet");
        window.click("Copy the command for stranger");
        wait_on("the command", || desktop.clipboard(), |copied| copied == "ssh stranger");
        window.click("Remove stranger");
        wait_on("the host to go", || window.text(), |text| !text.contains("stranger"));
        window.close();
    }
}
