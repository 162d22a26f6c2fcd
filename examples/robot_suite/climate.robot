*** Settings ***
Documentation    Run with: robot examples/robot_suite
Library          device_agent.robot
Test Setup       Open Climate

*** Test Cases ***
The temperature follows its buttons
    ${before} =    Read    the temperature
    Tap    Warmer
    Expect    the temperature is ${before.number + 0.5}    within=5
    Never    "Error" is visible    within=1
    Expect    the cabin temperature is ${before.number + 0.5}    display=cluster
    Repeat Until    the temperature is ${before.text}    Tap    Cooler    at_most=5

The page is translated
    Locale    de-DE    app=com.example.climate
    Expect    "Kühlung" is visible
    Screenshot    climate-de.png
    [Teardown]    Locale    device    app=com.example.climate

*** Keywords ***
Open Climate
    ${covered} =    Is True    a dialog is showing
    IF    ${covered}    Key    back
    Launch    com.example.climate
